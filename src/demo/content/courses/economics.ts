import { outline, table, type CoursePlan } from '../plan.ts';

const markets = outline(
  'Supply, demand and elasticity.pdf',
  `
# Opportunity cost
The opportunity cost of a choice is the value of the best alternative that you give up. The cost of a year at university includes the wages that you did not earn. Money already spent that cannot be recovered is a sunk cost, and should not affect the decision.
# Market equilibrium
A market is in equilibrium at the price where the quantity demanded equals the quantity supplied. A change in the good's own price moves us along a curve. A change in income, tastes or the cost of inputs shifts the whole curve. Confusing the two is the classic error.
# Price elasticity of demand
Price elasticity of demand is the percentage change in quantity demanded divided by the percentage change in price. Demand is elastic when its size is above 1, and a price rise then lowers total revenue. Goods with close substitutes have more elastic demand, and so does almost everything in the long run.
# Price controls and taxes
A price ceiling below the equilibrium causes a shortage, and a floor above it causes a surplus. The burden of a tax falls mostly on the less elastic side of the market, whoever hands over the money. The value of the trades that no longer happen is the deadweight loss.`,
);

const coffee = {
  name: 'Coffee demand.xlsx',
  sheets: [
    {
      name: 'Demand',
      rows: [
        ['Price ($)', 'Cups a day', 'Revenue ($)'],
        [2, 400, { formula: 'A2*B2', value: 800 }],
        [3, 300, { formula: 'A3*B3', value: 900 }],
        [4, 200, { formula: 'A4*B4', value: 800 }],
      ],
    },
  ],
};

const group = 'Worksheets';

export const economics: CoursePlan = {
  code: 'ECON101',
  name: 'Principles of Microeconomics',
  teacher: 'Prof. Daniel Osei',
  syllabus: `<p>How prices coordinate the choices of households and firms, and when they fail to. Study at your own pace, with one live tutorial a week.</p>
${table(['Assessment', 'Weight', 'Due'], ['Worksheets', '50%', 'With each unit'], ['Case study', '50%', '{day 33}'])}
<h2>Late work</h2><p>Worksheets are accepted up to a week late, for at most half marks.</p>`,
  groups: [
    { name: group, weight: 50 },
    { name: 'Case study', weight: 50 },
  ],
  classes: [{ weekday: 3, time: '17:00', minutes: 60, room: 'Online tutorial' }],
  exams: [],
  work: [
    {
      title: 'Opportunity cost worksheet',
      group,
      points: 20,
      due: -25,
      score: 17,
      html: '<p>Draw the production possibilities frontier for two farms.</p>',
    },
    {
      title: 'Supply and demand worksheet',
      group,
      points: 20,
      due: -11,
      score: 15,
      html: '<p>Predict price and quantity after each of six events.</p>',
      comment: 'In question 4 a frost shifts supply, not demand.',
    },
    {
      title: 'Elasticity worksheet',
      group,
      points: 20,
      due: 4,
      closes: 11,
      files: [coffee],
      html: '<p>Use the midpoint method on the coffee data. At what price is revenue greatest, and why?</p>',
    },
    {
      title: 'Case study',
      group: 'Case study',
      points: 100,
      due: 33,
      html: '<p>Choose a real price control or tax, and explain in 1,200 words who gained and who lost.</p>',
    },
  ],
  announcements: [
    {
      title: 'Tutorial recordings',
      day: -6,
      html: '<p>Tutorials are now recorded, for those who work evenings. Questions that you type in the chat are left out of the recording.</p>',
    },
  ],
  modules: [
    {
      title: 'How markets work',
      day: -20,
      files: [markets],
      pages: [
        {
          title: 'The midpoint method',
          html: '<p>Divide each change by the average of its two values, not by the first. The elasticity is then the same whether the price rises or falls.</p>',
        },
      ],
    },
  ],
  night: {
    pageEdited: {
      title: 'The midpoint method',
      addition: '<p>For example, a rise from $2 to $3 is a change of 40%, not 50%.</p>',
    },
  },
};
