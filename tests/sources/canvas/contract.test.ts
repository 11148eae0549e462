import { startCanvas } from '../../../src/demo/canvas/index.ts';
import { canvas } from '../../../src/sync/sources/canvas/index.ts';
import { describeSource } from '../../support/source-contract.ts';

describeSource(canvas, startCanvas, { label: 'by token ' });
describeSource(canvas, startCanvas, { label: 'by cookie ', signIn: (school) => school.signInWithCookie() });
