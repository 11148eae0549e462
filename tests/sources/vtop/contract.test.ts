import { startVtop } from '../../../src/demo/vtop/index.ts';
import { vtop } from '../../../src/sync/sources/vtop/index.ts';
import { describeSource } from '../../support/source-contract.ts';

describeSource(vtop, startVtop, { keepsOldNews: true });
