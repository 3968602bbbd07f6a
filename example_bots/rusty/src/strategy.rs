//! Plays its longest colour, and keeps wild cards for when nothing else fits.

use crate::messages::Turn;

const PLAY: u8 = 1;
const PLAY_AS_RED: u8 = 2;
const PLAY_AS_BLUE: u8 = 5;
const ACCEPT: u8 = 9;
const COLOR: u8 = 10;
const WILD: u8 = 53;
const CALL_UNO: u32 = 0x8000;

/// The code of a legal move. A call of UNO that is not due is ignored, so it always calls.
pub fn choose(turn: &Turn) -> u32 {
    let moves = turn.legal.chunks_exact(2).map(|pair| (pair[0], pair[1]));
    let best = moves.max_by_key(|&(verb, value)| worth(&turn.hand, verb, value));
    let (verb, value) = best.expect("every turn has a legal move");
    u32::from(verb) << 8 | u32::from(value) | CALL_UNO
}

/// Compared by the kind of move, and then by how many cards of its colour the hand holds.
fn worth(hand: &[u8], verb: u8, value: u8) -> (u8, usize) {
    let held = |color| hand.iter().filter(|&&card| color_of(card) == color).count();
    match verb {
        PLAY => (3, held(color_of(value))),
        PLAY_AS_RED..=PLAY_AS_BLUE => (2, held(verb - PLAY)),
        COLOR => (2, held(value)),
        ACCEPT => (1, 0),
        _ => (0, 0),
    }
}

/// 1 to 4, or 0 for a wild card.
fn color_of(card: u8) -> u8 {
    if card < WILD { card.div_ceil(13) } else { 0 }
}
