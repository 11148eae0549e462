import { outline, table, type CoursePlan } from '../plan.ts';

const firstLaw = outline(
  'Lecture notes 1 - Heat and work.pdf',
  `
# Temperature and equilibrium
Two systems are in thermal equilibrium when no net energy flows between them on contact. The zeroth law says that if each of two systems is in equilibrium with a third, they are in equilibrium with each other. That is what makes a thermometer possible.
Always work in kelvin. Absolute zero is -273.15 °C, and room temperature is close to 300 K.
# The ideal gas
A dilute gas obeys PV = NkT, where N is the number of molecules and k = 1.38 × 10^-23 J/K is the Boltzmann constant. The model ignores the size of the molecules and the forces between them, so it fails near condensation.
The equipartition theorem gives each quadratic degree of freedom an average energy of kT/2. A monatomic gas has three of them, so U = (3/2)NkT.
# The first law of thermodynamics
Energy is conserved: the change in internal energy equals the heat added to a system plus the work done on it, dU = Q + W. Heat is energy that flows because of a difference in temperature. Work is every other transfer.
Watch the sign. Many engineering books count work done by the gas as positive. In this course, compressing a gas means that W is positive.
# Isothermal and adiabatic processes
An isothermal compression is so slow that the temperature never changes, and all the work leaves again as heat. An adiabatic compression is so quick, or so well insulated, that no heat escapes, and the gas warms up.
On a PV diagram an adiabat is steeper than an isotherm. This is why a bicycle pump gets hot, and why a diesel engine needs no spark plug.`,
);

const entropy = outline(
  'Lecture notes 2 - Entropy.pdf',
  `
# Microstates and macrostates
Toss three coins. A microstate lists how each coin landed, while a macrostate says only how many heads there are. The multiplicity of a macrostate is the number of microstates that belong to it.
Our one assumption is that in an isolated system every accessible microstate is equally probable. The macrostate that we observe is then simply the one with the greatest multiplicity.
# Two solids in contact
Let two Einstein solids share a fixed amount of energy. The multiplicity of the pair is the product of their separate multiplicities, and for large solids it has an extremely sharp peak. Energy flows from hot to cold because almost every microstate lies near that peak. Nothing forbids the reverse; it is only absurdly unlikely.
# The definition of entropy
Entropy is defined as the Boltzmann constant times the natural logarithm of the multiplicity: S = k ln W. It measures how many microscopic arrangements are consistent with what we know about a system, and its unit is joules per kelvin.
Taking the logarithm turns products into sums, so the entropy of two independent systems is the sum of their entropies. Calling it disorder is a loose analogy that will mislead you about oil and water.
# The second law of thermodynamics
The total entropy of an isolated system never decreases. A process that creates new entropy is irreversible: free expansion, mixing, and heat flow across a finite temperature difference are the usual examples.
One part of a system can lose entropy, as water does in a freezer, provided that the surroundings gain at least as much.
# Worked example: melting ice
When heat Q enters reversibly at temperature T, the entropy rises by Q/T. Melting 30 g of ice takes 30 × 333 = 9990 J at 273 K, so the ice gains 36.6 J/K. A kitchen at 298 K supplies that heat and loses 33.5 J/K. The universe gains about 3.1 J/K, and the ice does not refreeze.`,
);

const engines = outline(
  'Lecture 9 - Heat engines.pptx',
  `
# Heat engines
An engine takes heat from a hot reservoir and turns part of it into work
The rest must be dumped into a cold reservoir
> Ask why a power station is always built beside a river or the sea.
# Efficiency
Efficiency is work out divided by heat in: e = W / Qh
The first law alone would allow e = 1
The second law does not, because the entropy taken in has to leave again
# The Carnot cycle
Isothermal expansion, then adiabatic expansion
Isothermal compression, then adiabatic compression
No step creates entropy, so no engine can do better
> Draw the cycle on both a PV and a TS diagram. Sketching these is a favorite exam question.
# The Carnot limit
The greatest possible efficiency is 1 - Tc / Th
A steam turbine between 800 K and 300 K can reach at most 37.5%
> Temperatures must be in kelvin. Using Celsius here is the commonest mistake on the midterm.
# Refrigerators
Run the cycle backwards: work pumps heat from cold to hot
The coefficient of performance is Qc / W, and is often above 1
Leaving the fridge door open warms the kitchen`,
);

const labData = {
  name: 'Calorimetry data.xlsx',
  sheets: [
    {
      name: 'Measurements',
      rows: [
        ['Sample', 'Mass (g)', 'Heat supplied (J)', 'Temperature rise (K)', 'Specific heat (J/g K)'],
        ['Aluminum', 100, 1800, 20, { formula: 'C2/(B2*D2)', value: 0.9 }],
        ['Copper', 200, 1925, 25, { formula: 'C3/(B3*D3)', value: 0.385 }],
        ['Water', 250, 5225, 5, { formula: 'C4/(B4*D4)', value: 4.18 }],
      ],
    },
  ],
};

const problemSet = outline(
  'Problem set 4.pdf',
  `
# Problem set 4: Engines and refrigerators
1. A power plant makes 1 GW of electricity at 40% efficiency. At what rate does it dump heat into the river?
2. Draw the Stirling cycle on a PV diagram, and show that with a perfect regenerator it reaches the Carnot efficiency.
3. A heat pump keeps a house at 20 °C when it is -5 °C outside. Find its greatest possible coefficient of performance.`,
);

const group = 'Problem sets';

export const physics: CoursePlan = {
  code: 'PHYS 2210',
  name: 'Thermal Physics',
  teacher: 'Dr. Ngozi Adeyemi',
  syllabus: `<p>Why does heat flow only one way? We build thermodynamics from counting, and apply it to engines, refrigerators and phase changes. The text is Schroeder, <em>An Introduction to Thermal Physics</em>.</p>
<h2>Office hours</h2><p>Tuesdays 3 to 4 pm in Harmon Hall 318, or write to adeyemi@alderridge.example.</p>
<h2>Schedule</h2>${table(
    ['Date', 'Topic', 'Reading'],
    ['{weekday -28}', 'Temperature and the first law', 'Chapter 1'],
    ['{weekday -14}', 'Entropy and the second law', 'Chapters 2 and 3'],
    ['{weekday -5}', 'Engines and refrigerators', 'Chapter 4'],
    ['{weekday 9}', 'Midterm exam', 'Chapters 1 to 4'],
    ['{weekday 21}', 'Free energy and phase changes', 'Chapter 5'],
    ['{weekday 58}', 'Final exam', 'Everything'],
  )}
<h2>Grading</h2><p>Problem sets count for 30%, with the lowest one dropped. Labs count for 15%, the midterm for 20% and the final for 35%.</p>
<h2>Late work</h2><p>Late work loses 10% a day, and is not accepted after five days. If you are ill, tell me before the deadline.</p>
<h2>Collaboration and AI</h2><p>Discuss the problems with anyone, AI tools included, but write your solutions alone and name your help.</p>`,
  groups: [
    { name: group, weight: 30, dropLowest: 1 },
    { name: 'Labs', weight: 15 },
    { name: 'Midterm', weight: 20 },
    { name: 'Final', weight: 35 },
  ],
  classes: [1, 3, 5].map((weekday) => ({ weekday, time: '11:00', minutes: 50, room: 'Harmon Hall 120' })),
  exams: [
    { title: 'Midterm exam', day: 9, time: '19:00', minutes: 90, room: 'Harmon Hall 120' },
    { title: 'Final exam', day: 58, time: '14:00', minutes: 150, room: 'Field House' },
  ],
  work: [
    {
      title: 'Problem set 1',
      group,
      points: 20,
      due: -24,
      score: 13,
      html: '<p>Ideal gases and equipartition.</p>',
      comment: 'Problems 2 and 4 use Celsius where they need kelvin. The method is sound.',
    },
    {
      title: 'Problem set 2',
      group,
      points: 20,
      due: -17,
      score: 18,
      html: '<p>Work and heat around closed cycles.</p>',
      canvas: { statistics: { min: 9, max: 20, mean: 15.8 } },
    },
    {
      title: 'Problem set 3',
      group,
      points: 20,
      due: -6,
      score: 19,
      unreleased: true,
      html: '<p>Multiplicity and entropy of an Einstein solid.</p>',
      comment: 'A lovely use of the Stirling approximation.',
    },
    {
      title: 'Problem set 4',
      group,
      points: 20,
      due: 5,
      closes: 10,
      files: [problemSet],
      html: '<p>Three problems on engines and refrigerators. Show your working, and upload a single PDF.</p>',
    },
    {
      title: 'Lab 1: Gas thermometer',
      group: 'Labs',
      points: 25,
      due: -15,
      score: 22,
      html: '<p>Estimate absolute zero from your pressure readings.</p>',
      comment: 'Good fit. Next time put error bars on the graph.',
    },
    {
      title: 'Lab 2: Calorimetry',
      group: 'Labs',
      points: 25,
      due: -2,
      closes: 3,
      files: [labData],
      html: '<p>Find the specific heat of each sample, with its uncertainty, and name your largest source of error. Four pages at most.</p>',
    },
    {
      title: 'Midterm exam',
      group: 'Midterm',
      points: 100,
      html: '<p>Chapters 1 to 4. Bring a calculator and one handwritten sheet of notes.</p>',
      canvas: { submissionTypes: ['on_paper'] },
    },
    {
      title: 'Final exam',
      group: 'Final',
      points: 100,
      html: '<p>Covers the whole course.</p>',
      canvas: { submissionTypes: ['on_paper'] },
    },
  ],
  announcements: [
    {
      title: 'Welcome to Thermal Physics',
      day: -34,
      html: '<p>Please read the syllabus before we meet. You will need closed shoes and safety glasses for every lab.</p>',
    },
    {
      title: 'What to bring to the midterm',
      day: -2,
      html: '<p>You may bring a calculator and <strong>one handwritten sheet</strong> of notes, both sides. I will supply the constants. Refrigerators are included; free energy is not.</p>',
    },
  ],
  modules: [
    { title: 'Energy and the first law', day: -30, files: [firstLaw] },
    { title: 'Entropy and the second law', day: -16, files: [entropy] },
    {
      title: 'Engines and refrigerators',
      day: -5,
      files: [engines],
      pages: [
        {
          title: 'Midterm study guide',
          html: '<p>You should be able to:</p><ul><li>apply the first law to isothermal and adiabatic processes</li><li>count the microstates of a small system</li><li>derive the Carnot limit, <img class="equation_image" alt="LaTeX: e = 1 - \\frac{T_c}{T_h}" data-equation-content="e = 1 - \\frac{T_c}{T_h}"></li></ul>',
        },
      ],
    },
  ],
  night: {
    broughtForward: { title: 'Problem set 4', days: 2 },
    released: 'Problem set 3',
    examMoved: { title: 'Midterm exam', room: 'Whitcombe Auditorium' },
    announcement: {
      title: 'Problem set 4 is due earlier, and a corrected slide',
      html: '<p>So that you have the solutions before the midterm, Problem set 4 is now due on {day 2}. I have also fixed the turbine example in Lecture 9. Thanks to those who spotted it.</p>',
    },
    pageEdited: {
      title: 'Midterm study guide',
      addition: '<p>Also be ready to sketch the Otto cycle and to find its efficiency.</p>',
    },
    lectureReplaced: {
      name: engines.name,
      change: 4,
      text: 'The greatest possible efficiency is 1 - Tc / Th\nA steam turbine between 800 K and 300 K can reach at most 62.5%',
      insertAfter: 2,
      inserted: {
        title: 'A real engine: the Otto cycle',
        text: 'A gasoline engine compresses, ignites, expands and exhausts\nIts efficiency rises with the compression ratio\nReal cars reach about 25 to 30%',
      },
    },
  },
};
