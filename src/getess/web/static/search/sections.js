// Further kinds of result below the answer to a question.

export const sections = [];

/**
 * render({text, query, signal}) gives nodes or a promise of them, or null if it has found nothing.
 * A node of the class `remark` is shown, but does not count as a find.
 * Sections load side by side, and stand in the order of `order`.
 */
export function addSearchSection(section) {
  sections.push(section);
  sections.sort((one, other) => one.order - other.order);
}
