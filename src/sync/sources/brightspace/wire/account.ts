import * as z from 'zod';
import { flag, id, instant, maybe, text, title } from './fields.ts';

export const productVersions = z.object({ ProductCode: z.string(), SupportedVersions: z.array(z.string()) });

export const organization = z.object({ Name: text, TimeZone: text });

export const whoami = z.object({ Identifier: z.string().min(1).or(id), FirstName: text, LastName: text });

export const xsrfTokens = z.object({ referrerToken: z.string().regex(/^[!-~]+$/) });

export const enrolment = z.object({
  OrgUnit: z.object({ Id: id, Name: title, Code: text, Type: maybe(z.object({ Id: id, Code: text })) }),
  Access: maybe(z.object({ StartDate: instant, EndDate: instant, CanAccess: flag })),
});

export const bookmarkPage = z.object({
  PagingInfo: z.object({ Bookmark: text, HasMoreItems: z.boolean() }),
  Items: z.array(z.unknown()),
});

export const linkPage = z.object({ Objects: z.array(z.unknown()), Next: text });
