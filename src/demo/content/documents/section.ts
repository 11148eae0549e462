/** A PDF page, a slide, or a headed part of a Word document. */
export interface Section {
  title: string;
  /** One paragraph or bullet a line. */
  text: string;
  /** Speaker notes, which only a slide has. */
  notes?: string;
}
