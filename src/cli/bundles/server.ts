import { serveOverStdio } from '../stdio-server.ts';

void serveOverStdio();
