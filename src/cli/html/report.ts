import { dayText } from '../../mcp/text/dates.ts';
import { dayAt, inZone } from '../../model/when.ts';
import { agendaOf } from './agenda.ts';
import { changesSection } from './changes.ts';
import { deadlinesSection } from './deadlines.ts';
import { freshnessSection } from './freshness.ts';
import { attendanceSection, gradesSection } from './grades.ts';
import { html } from './markup.ts';
import { paletteOf } from './names.ts';
import type { Overview } from './overview.ts';
import { card, page } from './page.ts';
import { workloadSection } from './workload.ts';

export function reportPage(overview: Overview): string {
  const { view, coverage, briefing, freshness } = overview;
  const palette = paletteOf(freshness.accounts.flatMap(({ rows }) => rows.map(({ course }) => course)));
  const agenda = agendaOf(briefing, view);
  const period = `since ${dayText(dayAt(briefing.sinceAt, view.zone), view)}`;

  const workload = workloadSection(agenda.coming, palette, view);
  const sideBySide = [
    deadlinesSection(agenda, overview, palette),
    changesSection({ changes: overview.changes, coverage, period }, palette, view),
  ];
  const below = [
    gradesSection(overview, palette),
    attendanceSection(overview, palette),
    freshnessSection(overview, palette),
  ].filter((section) => section !== undefined);

  return page(
    {
      title: inZone(view.now, view.zone).toFormat('cccc d LLLL'),
      coverage,
      contents: [workload, ...sideBySide, ...below],
      main: [card(workload), html`<div class="columns">${sideBySide.map(card)}</div>`, below.map(card)],
    },
    view,
  );
}
