//! The statement, typed in.

use super::{Deal, HAND};

/// The player's hand, or `None` if the cards are not enough. It performs all m shuffles and deals
/// every card, in O(k · m + n) time.
pub fn solve<C: Copy>(deck: &[C], deal: Deal) -> Option<[C; HAND]> {
    let (mut deck, mut spare) = (deck.to_vec(), deck.to_vec());
    for _ in 0..deal.shuffles {
        shuffle(&mut deck, &mut spare);
    }
    deal_out(&deck, deal)
}

/// Puts the deck in the order h+1, 1, h+2, 2, …, 2h, h. An odd last card is dropped.
///
/// `spare` is room to work in, as long as the deck.
pub(super) fn shuffle<C: Copy>(deck: &mut Vec<C>, spare: &mut Vec<C>) {
    let (top, bottom) = deck.split_at(deck.len() / 2);
    spare.truncate(2 * top.len());
    for (pair, (&first, &second)) in spare.as_chunks_mut().0.iter_mut().zip(bottom.iter().zip(top))
    {
        *pair = [first, second];
    }
    std::mem::swap(deck, spare);
}

/// Deals every card round the table. The cards are not enough if anyone is left short.
pub(super) fn deal_out<C: Copy>(deck: &[C], deal: Deal) -> Option<[C; HAND]> {
    let mut held = vec![0_usize; deal.players as usize];
    let mut hand = Vec::new();
    for (&card, player) in deck.iter().zip((1..deal.players + 1).cycle()) {
        held[player as usize - 1] += 1;
        if player == deal.player {
            hand.push(card);
        }
    }
    if held.iter().any(|&cards| cards < HAND) { None } else { hand.first_chunk().copied() }
}
