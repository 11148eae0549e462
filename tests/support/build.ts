/** Tests run the built command and its workers, so they start from a fresh build. */
export async function setup() {
  await import('../../scripts/build.js');
}
