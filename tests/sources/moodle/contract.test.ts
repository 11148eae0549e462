import { startMoodle } from '../../../src/demo/moodle/index.ts';
import { moodle } from '../../../src/sync/sources/moodle/index.ts';
import { describeSource } from '../../support/source-contract.ts';

describeSource(moodle, startMoodle);
