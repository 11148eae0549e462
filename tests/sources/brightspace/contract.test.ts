import { startBrightspace } from '../../../src/demo/brightspace/index.ts';
import { brightspace } from '../../../src/sync/sources/brightspace/index.ts';
import { describeSource } from '../../support/source-contract.ts';

describeSource(brightspace, startBrightspace);
