// What the screen and the worksheet both need to know of an exercise.

export const NO_ARTICLE = "–";
export const shown = (article) => article || NO_ARTICLE;
export const spoken = (article) => (article ? `“${article}”` : "no article");

/** The text's pieces, with `renderBlank(blank, number)` between each two. */
export const weave = ({ pieces, blanks }, renderBlank) => [
  pieces[0],
  ...blanks.flatMap((blank, index) => [renderBlank(blank, index + 1), pieces[index + 1]]),
];

export const alsoNatural = ({ alternatives }) =>
  alternatives.length ? `Also natural: ${alternatives.map(spoken).join(", ")}.` : "";
