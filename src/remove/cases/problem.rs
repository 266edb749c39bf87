//! What the judge needs to know of RemoveGame.

use crate::judge::Problem;
use crate::read::Format;
use crate::remove::question::{ANSWERED, CountWins, Wins};

impl Problem for CountWins {
    const WITH_ANSWER: Format = ANSWERED;

    fn read_answer(text: &str) -> Result<Wins, String> {
        Wins::read(text)
    }
}
