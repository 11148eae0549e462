/** A searchable piece of an item. */
export interface Passage {
  /** Where a person finds it: `page 4`, `slide 9`, `sheet "Data" row 12`, `cell 5`, a heading, `lines 1-40`. */
  locator: string;
  text: string;
  /** The page or slide number, where the document has them. */
  page?: number;
  /** Recognised from an image, and so perhaps wrong. */
  ocr?: boolean;
}
