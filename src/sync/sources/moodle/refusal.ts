import * as z from 'zod';
import type { ProblemCode } from '../../../model/listing.ts';
import { SourceError } from '../../source-error.ts';

const UNUSABLE: [ProblemCode, string] = [
  'action-needed',
  "Your Moodle account is suspended, expired or deleted. Ask the school's help desk.",
];
export const SERVICE_OFF =
  "The school has switched off Moodle's mobile service, so only the calendar feed can be read.";

/** Messages are translated and may hold stack traces, so the code alone decides, and the words are ours. */
const MEANINGS = new Map<string, [ProblemCode, string]>([
  ['invalidtoken', ['signed-out', 'Moodle no longer accepts the saved token.']],
  ['accessexception', ['closed', 'The school does not offer this through its mobile service.']],
  ['servicenotavailable', ['blocked', SERVICE_OFF]],
  ['enablewsdescription', ['blocked', SERVICE_OFF]],
  ['sitemaintenance', ['school-error', 'Moodle is down for maintenance.']],
  ['sitepolicynotagreed', ['action-needed', 'Open Moodle in a browser and accept its site policy.']],
  ['forcepasswordchangenotice', ['action-needed', 'Open Moodle in a browser and change your password.']],
  ['usernotfullysetup', ['action-needed', 'Open Moodle in a browser and complete your profile.']],
  ['wsaccessusersuspended', UNUSABLE],
  ['wsaccessuserdeleted', UNUSABLE],
  ['wsaccessuserexpired', UNUSABLE],
  ['wsaccessusernologin', UNUSABLE],
  ['errorcoursecontextnotvalid', ['closed', 'Moodle does not let you into this course.']],
  ['requireloginerror', ['closed', 'This activity is restricted or hidden.']],
  ['noviewdiscussionspermission', ['closed', 'This forum does not show you its posts.']],
  ['nopermissiontoviewgrades', ['closed', 'This course does not show its gradebook to students.']],
  ['disabled', ['closed', 'The school has switched this off.']],
  ['invalidrecord', ['not-found', 'Moodle has no such record.']],
  ['filenotfound', ['not-found', 'Moodle has no such file.']],
  ['invalidparameter', ['internal', "Moodle refused the arguments of one of Coursepack's requests."]],
  ['missingparam', ['internal', "Moodle missed an argument in one of Coursepack's requests."]],
  ['nopermissions', ['internal', 'Coursepack asked Moodle for something that students may not read.']],
]);

/** One of Moodle's own errors, nearly all of which arrive as HTTP 200. */
export class Refusal extends SourceError {
  readonly errorcode: string;

  constructor(errorcode: string) {
    const label = /^\w{1,50}$/.test(errorcode) ? ` (${errorcode})` : '';
    const [code, cause] = MEANINGS.get(errorcode) ?? ['school-error', `Moodle reported an error${label}.`];
    super(code, cause);
    this.errorcode = errorcode;
  }
}

export function isRefusal(error: unknown, errorcode: string): error is Refusal {
  return error instanceof Refusal && error.errorcode === errorcode;
}

const refusalSchema = z.object({ errorcode: z.string() });

/** The error that a body holds, if it holds one. */
export function refusalIn(text: string): Refusal | undefined {
  if (!text.includes('"errorcode"')) return undefined;
  try {
    return new Refusal(refusalSchema.parse(JSON.parse(text)).errorcode);
  } catch {
    return undefined;
  }
}
