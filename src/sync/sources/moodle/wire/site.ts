import * as z from 'zod';
import { id, number, optionalList, text, time, unlessDenied } from './values.ts';

const publicConfig = z.object({
  wwwroot: z.url({ protocol: /^https?$/ }),
  enablewebservices: unlessDenied,
  enablemobilewebservice: unlessDenied,
  /** 1 is by password, 2 and 3 through a browser. */
  typeoflogin: number,
  identityproviders: optionalList(z.unknown()),
});
export const publicConfigSchema = z.tuple([z.object({ data: publicConfig })]).transform(([{ data }]) => data);
export type PublicConfig = z.infer<typeof publicConfig>;

export const tokenSchema = z.object({ token: z.string().min(1) });

export const siteInfoSchema = z.object({
  userid: id,
  fullname: text,
  sitename: text,
  lang: text,
  downloadfiles: unlessDenied,
  functions: z.array(z.object({ name: z.string() })).transform((all) => new Set(all.map(({ name }) => name))),
});
export type SiteInfo = z.infer<typeof siteInfoSchema>;

export const userSchema = z.object({ timezone: text });
export type User = z.infer<typeof userSchema>;

export const configSchema = z
  .object({ settings: z.array(z.object({ name: z.string(), value: z.unknown().transform(String) })) })
  .transform(({ settings }) => new Map(settings.map(({ name, value }) => [name, value])));

export const courseSchema = z.object({
  id,
  shortname: text,
  fullname: text,
  summary: text,
  startdate: time,
  enddate: time,
  showgrades: unlessDenied,
});

export const groupsSchema = z.object({ groups: z.array(z.object({ id, courseid: number })) });

export const eventSchema = z.object({
  id,
  name: text,
  description: text,
  courseid: number,
  eventtype: text,
  modulename: text,
  /** The activity's own id in the event list, but its course module's id among action events. */
  instance: number,
  timestart: time.pipe(z.number()),
  timeduration: number,
  repeatid: number,
  timemodified: time,
  visible: unlessDenied,
});
export type WireEvent = z.infer<typeof eventSchema>;

export const eventDetailSchema = z.object({ event: z.object({ location: text }) });

const messageSchema = z.object({ id, useridfrom: id, text, timecreated: time });

const members = optionalList(z.object({ id, fullname: text }));

export const conversationSchema = z.object({
  id,
  name: text,
  /** 3 is notes to self. */
  type: number,
  members,
  messages: optionalList(messageSchema),
});
export type Conversation = z.infer<typeof conversationSchema>;

export const messagesSchema = z.object({ members, messages: z.array(messageSchema) });
