import { extensionMode, worded } from '../../model/extension.ts';
import { revisionOf } from '../../model/file.ts';
import { itemRef, parseRef } from '../../model/ref.ts';
import { NOTES_ACCOUNT } from '../../store/accounts.ts';
import type { Content } from '../../store/files/contents.ts';
import { lastDownloadOf } from '../../store/files/downloads.ts';
import { allNotes } from '../../store/files/notes.ts';
import { type Shortfall, shortfallsIn } from '../../store/files/shortfalls.ts';
import type { StoredItem } from '../../store/items.ts';
import { scopesOfItem, type StoredScope } from '../../store/scopes.ts';
import type { Context } from '../context.ts';
import { fixFor } from '../coverage/fixes.ts';
import type { Gap } from '../coverage/gaps.ts';
import { oneLine } from '../text/quoting.ts';
import { count, joined } from '../text/words.ts';

type Finding = Pick<Shortfall, 'accountId' | 'state'> & Partial<Pick<Shortfall, 'code' | 'cause'>>;

const MOST_REFS = 3;

const STATES: Record<Shortfall['state'], string> = {
  unfetched: 'not downloaded',
  outdated: 'perhaps out of date',
  unread: 'downloaded but not read yet',
  unreadable: 'unreadable',
  scanned: 'waiting for OCR',
};

/** The files of the context's courses whose text cannot be searched, or may be old, by reason. */
export async function fileGaps(context: Context): Promise<Gap[]> {
  const { db, courses, chosen, selection } = context;
  const shortfalls = await shortfallsIn(db, {
    courseIds: courses.filter((course) => course.followed || chosen).map(({ id }) => id),
    accountIds: chosen ? [] : [...selection.accountIds, NOTES_ACCOUNT],
  });
  return shortfalls.map((shortfall) => {
    const { files, state, ids } = shortfall;
    const refs = ids.split(',', MOST_REFS).map((id) => `[${itemRef(Number(id))}]`);
    const listed = `${files > MOST_REFS ? 'such as ' : ''}${refs.join(' ')}`;
    const outcome = state === 'outdated' || state === 'scanned' ? '' : ' and cannot be searched';
    const subject = `${count(files, 'file')} ${files === 1 ? 'is' : 'are'} ${STATES[state]}${outcome}: ${listed}.`;
    return gapOf(shortfall, subject, context);
  });
}

/** A store that holds only imported notes has no school to be behind with. */
export async function coversSearch(context: Context): Promise<{ scopes?: StoredScope[]; gaps: Gap[] }> {
  const hasOnlyNotes = context.accounts.length === 0 && (await allNotes(context.db)).length > 0;
  return { scopes: hasOnlyNotes ? [] : undefined, gaps: await fileGaps(context) };
}

/** What one file lacks. `content` is that of the version in question. */
export async function gapsOfFile(
  stored: StoredItem,
  { content, isNewest }: { content?: Content; isNewest: boolean },
  context: Context,
): Promise<Gap[]> {
  const findings = [isNewest ? await downloadFinding(stored, context) : undefined, readingFinding(content)];
  return findings.flatMap((finding) =>
    finding
      ? gapOf({ ...finding, accountId: stored.account_id }, `This file is ${STATES[finding.state]}.`, context)
      : [],
  );
}

/** An answer about one item rests on the lists that have seen it, and on its file. */
export async function coversItem(
  { ref, gaps }: { ref: string; gaps: Gap[] },
  { db }: Context,
): Promise<{ scopes: StoredScope[]; gaps: Gap[] }> {
  return { scopes: await scopesOfItem(db, parseRef(ref)?.id ?? 0), gaps };
}

async function downloadFinding(
  { id, item: { file, locked }, sha256, gone_at }: StoredItem,
  { db }: Context,
): Promise<Omit<Finding, 'accountId'> | undefined> {
  if (!file?.handle || locked || gone_at !== null) return undefined;
  const state = sha256 === null ? 'unfetched' : 'outdated';
  const last = await lastDownloadOf(db, id);
  if (last?.revision !== revisionOf(file)) return { state };
  return last.problem_code ? { state, code: last.problem_code, cause: last.problem_cause } : undefined;
}

function readingFinding(content: Content | undefined): Omit<Finding, 'accountId'> | undefined {
  if (content?.problem) return { state: 'unreadable', cause: oneLine(content.reason ?? '') };
  if (content?.reader === null) return { state: 'unread' };
  return content && content.scans_left > 0 ? { state: 'scanned' } : undefined;
}

function gapOf(finding: Finding, subject: string, { accounts, settings }: Context): Gap {
  const account = accounts.find(({ id }) => id === finding.accountId);
  if (finding.state === 'scanned' && extensionMode()) {
    const cause = `${subject} The Claude Desktop extension has no OCR.`;
    return { code: 'unreadable', account: account?.name, places: [], cause };
  }
  const isOcrOff = finding.state === 'scanned' && settings.files.ocrSeconds === 0;
  const code =
    finding.code ?? (finding.state === 'unreadable' ? 'unreadable' : isOcrOff ? 'excluded' : 'never-read');
  const cause = joined([subject, finding.cause, isOcrOff && 'OCR is off (files.ocrSeconds).'], ' ');
  const gap: Gap = { code, account: account?.name, places: [], cause };
  if (account?.removed_at) return gap;
  if (code === 'not-found') {
    const terminal = 'tell the teacher; `coursepack sync --deep` tries again';
    return { ...gap, fix: worded({ terminal, extension: 'tell the teacher' }) };
  }
  return { ...gap, fix: !account && code === 'never-read' ? 'import it again' : fixFor(code, account?.name) };
}
