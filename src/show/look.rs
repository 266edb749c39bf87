//! What a game supplies in order to be drawn: its cells in text, SVG and HTML.

use maud::Markup;

/// How a cell is drawn. Each game has its own looks, and a row of them shows a position. Cells count
/// from 1.
pub trait Look: Copy + PartialEq {
    /// Its character, when it is this cell of a row of text.
    fn symbol(self, cell: usize) -> char;

    /// Its element, when it is this cell of a row on a page.
    fn html(self, cell: usize) -> Markup;

    /// If it shows a cell that a move has taken out of the position, the number that the cell had.
    fn former_number(self) -> Option<usize> {
        None
    }

    /// What the rows of a picture refer to. A picture holds it once.
    fn svg_definitions() -> Markup;

    /// A row in a picture. Its top left corner is the origin, and its cells are squares of 32 units.
    fn svg_row(row: &[Self]) -> Markup;

    /// How many pieces of the row take SVG elements of their own. A picture with too many is refused.
    fn svg_pieces(row: &[Self]) -> usize;
}
