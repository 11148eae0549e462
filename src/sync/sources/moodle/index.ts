import type { Source } from '../../source.ts';
import { locate, recognises } from './discovery.ts';
import { moodleFeed } from './feed.ts';
import { SYNC_RULES } from './rules.ts';
import { signIn } from './sign-in.ts';
import { connect } from './connection.ts';

export const moodle: Source = {
  name: 'moodle',
  label: 'Moodle',
  http: SYNC_RULES,
  locate,
  recognises,
  signIn,
  feed: moodleFeed,
  connect,
};
