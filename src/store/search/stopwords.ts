const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Left out of a query unless it has nothing else. The index keeps them, for phrases. */
export const STOPWORDS = setOf(`
  a about again all also am an and any anything anywhere are aren as at be because been being between both but by can
  could did didn do does doesn doing don each for from had has have having he her here him his how i if in into is isn
  it its just many me much must my no nor not of on or other our please shall she should so some something such than
  that the their them then there these they this those to too us very was wasn we were what when where which while who
  whom whose why will with would you your
  como cual de del el en es la las los para por que un una
  au des du est et le les quel quelle une
  das dem den der die ein eine ist und wie
  של את על עם מה איך זה מהו מהי האם למה
  的 是 了 吗 呢 在 和 什么 什么是 怎么 如何 为什么 哪里 何 方 教え
`);

/** How people wrap the thing that they ask about. */
export const FRAMING_WORDS = setOf(`
  lecturer professor prof teacher instructor explain explained explains describe discuss discussed discusses
  mention mentioned mentions cover covered talk talked talks say said says tell show find look mean means meant
  define defines defined definition difference know need want get use used happen happens exactly lots
`);
