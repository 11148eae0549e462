import type { Tool as ToolDescription } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { UsageError } from '../model/user-error.ts';
import type { Tool } from './tool.ts';
import { getBriefing } from './tools/get-briefing.ts';
import { getGrades } from './tools/get-grades.ts';
import { getOutline } from './tools/get-outline.ts';
import { getSchedule } from './tools/get-schedule.ts';
import { getStatus } from './tools/get-status.ts';
import { listAnnouncements } from './tools/list-announcements.ts';
import { listChanges } from './tools/list-changes.ts';
import { listCourses } from './tools/list-courses.ts';
import { listCoursework } from './tools/list-coursework.ts';
import { listDeadlines } from './tools/list-deadlines.ts';
import { getAttendance } from './tools/get-attendance.ts';
import { listRecords } from './tools/list-records.ts';
import { search } from './tools/search.ts';
import { projectGrade } from './tools/project-grade.ts';
import { read } from './tools/read.ts';
import { viewPage } from './tools/view-page.ts';
import { compareVersions } from './tools/compare-versions.ts';

export const TOOLS: Tool[] = [
  getBriefing,
  getStatus,
  listCourses,
  listDeadlines,
  getSchedule,
  listCoursework,
  listAnnouncements,
  getGrades,
  projectGrade,
  getAttendance,
  getOutline,
  search,
  read,
  viewPage,
  listChanges,
  compareVersions,
  listRecords,
];

export function toolNamed(name: string): Tool {
  const tool = TOOLS.find((each) => each.name === name);
  if (tool) return tool;
  throw new UsageError(
    `There is no tool "${name}". The tools are: ${TOOLS.map((each) => each.name).join(', ')}.`,
  );
}

export function describeTool({ name, title, description, input }: Tool): ToolDescription {
  const cursor = z.string().optional().describe('From the previous page');
  const { properties = {}, required } = z.toJSONSchema(z.object({ ...input, cursor }), {
    io: 'input',
    // These bounds only guard against abuse, and would cost every conversation tokens.
    override: ({ jsonSchema }) => {
      delete jsonSchema.maxLength;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  const described = Object.entries(properties).map(([key, value]): [string, object] => [
    key,
    value instanceof Object ? value : {},
  ]);
  return {
    name,
    title,
    description,
    inputSchema: { type: 'object', properties: Object.fromEntries(described), required },
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
}
