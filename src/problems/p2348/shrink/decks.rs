//! The cards of a smaller input. A failure may rest on faces as well as on numbers.

use super::super::card::EVERY_CARD;
use super::super::generate::{has_repeats, is_sorted};
use super::super::trace::dealt_indices;
use super::super::{Card, Case};
use super::Shape;
use crate::problem::moves::coarse_chunks;

/// One way to fill a shape with cards, where it applies.
type Way<'a> = fn(Decks<'a>, Shape) -> Option<Vec<Card>>;

/// Makes decks that keep something of a failing case's own.
#[derive(Clone, Copy)]
pub(super) struct Decks<'a> {
    case: &'a Case,
    sorted: bool,
}

impl<'a> Decks<'a> {
    pub(super) fn of(case: &'a Case) -> Self {
        Self { case, sorted: is_sorted(case.deck.iter()) }
    }

    /// The shape with a sorted deck, and with each thing kept that might matter.
    pub(super) fn every_way(self, shape: Shape) -> impl Iterator<Item = Case> {
        let ways: [Way<'a>; 4] = [
            |_, shape| Some(Card::sorted(shape.cards as usize)),
            |decks, shape| (!decks.sorted).then(|| decks.top(shape)),
            Self::same_hand,
            Self::one_face,
        ];
        ways.into_iter()
            .filter_map(move |way| Some(Case { deck: way(self, shape)?, deal: shape.deal }))
    }

    /// The shape with the top of the case's own deck.
    pub(super) fn likeliest(self, shape: Shape) -> Case {
        Case { deck: self.top(shape), deal: shape.deal }
    }

    fn top(self, shape: Shape) -> Vec<Card> {
        self.case.deck[..shape.cards as usize].to_vec()
    }

    /// A sorted deck, but for the case's hand, put where the new shape deals it.
    fn same_hand(self, shape: Shape) -> Option<Vec<Card>> {
        if !self.may_rest_on_faces(shape) {
            return None;
        }
        let old = dealt_indices(self.case.cards(), self.case.deal)?;
        let new = dealt_indices(shape.cards, shape.deal)?;
        let mut deck = Card::sorted(shape.cards as usize);
        for (new, old) in new.into_iter().zip(old) {
            deck[new] = self.case.deck[old];
        }
        Some(deck)
    }

    fn one_face(self, shape: Shape) -> Option<Vec<Card>> {
        (self.may_rest_on_faces(shape) && has_repeats(&self.case.deck))
            .then(|| vec![EVERY_CARD[0]; shape.cards as usize])
    }

    /// A large sorted deck holds every face and repeats too. One try at a single hand tells.
    fn may_rest_on_faces(self, shape: Shape) -> bool {
        !self.sorted || shape.cards == super::HAND as u64
    }

    /// The same numbers with fewer cards that differ from the sorted deck's, or that differ less.
    pub(super) fn plainer(self) -> impl Iterator<Item = Case> {
        /// The most odd cards that are worked on one at a time.
        const FEW: usize = 8;
        let Case { deck, deal } = self.case;
        let odd: Vec<usize> = (0..deck.len()).filter(|&at| deck[at] != sorted_card(at)).collect();
        let few: Vec<usize> = odd.iter().copied().take(FEW).collect();

        let restored = coarse_chunks(odd.len()).map(move |chunk| {
            let mut deck = deck.clone();
            odd[chunk].iter().for_each(|&at| deck[at] = sorted_card(at));
            deck
        });
        // All copies of a card change together, so that a repeat stays one.
        let repainted = few.into_iter().flat_map(move |at| {
            plainer_cards(deck[at], sorted_card(at)).map(move |new| {
                deck.iter().map(|&card| if card == deck[at] { new } else { card }).collect()
            })
        });
        let plainer = repainted.filter(|other: &Vec<Card>| oddness(other) < oddness(deck));
        restored.chain(plainer).map(|deck| Case { deck, deal: *deal })
    }
}

fn sorted_card(index: usize) -> Card {
    EVERY_CARD[index % EVERY_CARD.len()]
}

/// `card` with the suit or the rank of `plain`, or with an earlier type.
fn plainer_cards(card: Card, plain: Card) -> impl Iterator<Item = Card> {
    let kinds =
        (0..card.kind_index()).map(move |index| Card { kind: Card::at(0, 0, index).kind, ..card });
    [plain, Card { suit: plain.suit, ..card }, Card { rank: plain.rank, ..card }]
        .into_iter()
        .chain(kinds)
}

/// How far a deck is from the sorted one. The fields are compared in order.
#[derive(Debug, Default, PartialEq, PartialOrd)]
struct Oddness {
    /// The cards that differ.
    cards: usize,
    /// Their suits, ranks and types that differ.
    marks: usize,
    /// The sum of their types' places in the statement's list.
    lateness: usize,
}

fn oddness(deck: &[Card]) -> Oddness {
    let mut oddness = Oddness::default();
    for (index, card) in deck.iter().enumerate() {
        let plain = sorted_card(index);
        if *card != plain {
            oddness.cards += 1;
            oddness.marks += usize::from(card.suit != plain.suit);
            oddness.marks += usize::from(card.rank != plain.rank);
            oddness.marks += usize::from(card.kind != plain.kind);
            oddness.lateness += card.kind_index();
        }
    }
    oddness
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ranks of the decks that `cards` cards get, where the clubs of `ranks` have failed.
    fn ways(ranks: &str, cards: u64) -> Vec<String> {
        let deck = ranks.bytes().map(|rank| Card { rank, ..EVERY_CARD[0] }).collect();
        let shape = Shape::new(cards, 1, 1, 1);
        let case = Case { deck, deal: shape.deal };
        let ranks = |case: Case| case.deck.iter().map(|card| char::from(card.rank)).collect();
        Decks::of(&case).every_way(shape).map(ranks).collect()
    }

    #[test]
    fn a_smaller_deck_keeps_only_what_might_matter() {
        assert_eq!(ways("A2345678", 5), ["A2345"]);
        assert_eq!(ways("A2345678", 4), ["A234", "A256"]);
        assert_eq!(ways("8765432A", 5), ["A2345", "87654", "87435"]);
        assert_eq!(ways("A234A234", 5), ["A2345", "A234A", "A2A25", "AAAAA"]);
    }

    #[test]
    fn a_card_gets_plainer_a_mark_at_a_time() {
        let cards: Vec<Card> = plainer_cards(Card::at(3, 9, 2), EVERY_CARD[0]).collect();
        assert_eq!(format!("{cards:?}"), "[CA K, CT P, DA P, DT K, DT M]");
    }

    #[test]
    fn oddness_counts_cards_then_marks_then_late_types() {
        let deck = [Card::at(3, 9, 2), EVERY_CARD[1], Card::at(0, 2, 5), Card::at(1, 3, 0)];
        assert_eq!(oddness(&deck), Oddness { cards: 3, marks: 5, lateness: 7 });
        assert_eq!(sorted_card(1821), EVERY_CARD[1]);
    }

    #[test]
    fn copies_of_a_card_change_together_if_that_makes_the_deck_plainer() {
        let case = Case { deck: vec![EVERY_CARD[0]; 2], deal: Shape::new(2, 1, 1, 1).deal };
        let decks: Vec<_> = Decks::of(&case).plainer().map(|case| case.deck).collect();
        assert_eq!(decks, [Card::sorted(2)]);
    }
}
