//! `explain`, as text and as a page.

use crate::sandbox::{Ran, Sandbox, cuts, deal, numbers};

fn explain(problem: &str, input: &str, output: &str) -> Ran {
    let line = format!("deckcheck explain {problem} in --output out");
    Sandbox::new().write("in", input).write("out", output).run(&line).status(0)
}

#[test]
fn hdu4350_shows_the_block_the_period_and_what_remains() {
    let ran = Sandbox::new().write("in", cuts(&["1001 3 6"])).run("deckcheck explain hdu4350 in");
    let ran = ran.status(0).says("positions 3 to 6, with 2 cards above").says("= 3 steps.");
    ran.says("N = 333 * 3 + 2, which leaves 2 steps").says("End:   5 6 1 2 3 4 7");
}

#[test]
fn hdu4350_says_what_a_wrong_deck_equals() {
    let input = cuts(&["0 1 1", "2 2 7"]);
    let first = format!("Case #1: {}\n", numbers(1..=52));
    let with = |top: &str| format!("{first}Case #2: {top} {}\n", numbers(8..=52));
    for (output, fact) in [
        (with("3 4 5 6 7 1 2"), "Verdict: accepted"),
        (with("4 5 6 7 1 2 3"), "It equals the deck after N+1 steps."),
        (with("6 7 1 2 3 4 5"), "It equals the deck after N steps backwards."),
        (with("7 1 2 3 4 5 6"), "after 6 steps; N mod the period 7 is 2"),
        (with("3 4 5 6 7 2 1"), "Case #2 (N = 2, L = 2, R = 7) goes wrong at position 6; 2 of 52"),
        (with("3 4"), "holds 47 cards, not 52"),
        (with(" 3 4 5 6 7 1 2"), "Verdict: presentation-error"),
        (with("3 4 5 6 7 1 2").replace('#', ""), "the difference is in the text around them"),
    ] {
        let ran = explain("hdu4350", &input, &output).says(fact);
        assert_eq!(
            ran.out.matches("It equals").count(),
            usize::from(fact.contains("after")),
            "{}",
            ran.out
        );
    }
}

#[test]
fn p2348_traces_each_card_back() {
    let sandbox = Sandbox::new();
    sandbox.write("few", deal(2, 9, 2, 1)).write("many", deal(1, 4, 80, 1));
    sandbox.run("deckcheck explain p2348 few").says("1 <- 5 <- 7: C7 K").says("Card 9 is the odd");
    sandbox
        .run("deckcheck explain p2348 many")
        .says("1 <- 3 <- 4 <- 2 <- (74 more) <- 4 <- 2 <- 1");
    sandbox.run("deckcheck explain p2348 few --fault next-player").says("equals player 2's hand");
}

#[test]
fn p2348_says_what_a_wrong_hand_equals() {
    // After two shuffles the deck is 7 5 3 A 8 6 4 2.
    for (ranks, fact) in [
        ("5678", "equals the hand after m-1 shuffles"),
        ("A357", "equals the hand from the unshuffled deck"),
        ("8642", "equals the hand after m+1 shuffles"),
        ("753A", "equals the p-th four cards in a row"),
        ("3784", "equals the right cards in another order"),
        ("738K", "Card 4 should be C4 K, from position 4"),
        ("738", "has 3 lines, not 4"),
    ] {
        let output: String = ranks.chars().map(|rank| format!("C{rank} K\n")).collect();
        let ran = explain("p2348", &deal(2, 8, 2, 1), &output).says(fact);
        assert_eq!(ran.out.contains("equals"), fact.contains("equals"), "{}", ran.out);
    }
}

#[test]
fn only_a_full_hand_at_a_short_table_rests_on_our_reading() {
    let input = deal(3, 10, 1, 1);
    explain("p2348", &input, "C6 K\nC2 K\nC9 K\nC5 K\n").says("rests only on our reading");
    assert!(!explain("p2348", &input, "C6 K\nC2 K\nC9 K\nC4 K\n").out.contains("our reading"));
}

#[test]
fn the_page_is_small_self_contained_and_holds_foreign_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("in", deal(1000, 100_000, 80, 7).replace("CA K", "CA <script>"));
    sandbox.write("out", format!("<script>\x1b\n{}\n", "&".repeat(100_000)).repeat(50));
    sandbox.run("deckcheck explain p2348 in --output out --html page.html").status(0);
    let page = sandbox.read("page.html");
    assert!(page.len() < 16_000, "{}", page.len());
    assert!(page.contains("&lt;script&gt;") && page.contains("&lt;SCRIPT&gt;"));
    assert!(
        ["<script", "<SCRIPT", "\x1b", "href", "src=", "url("].iter().all(|it| !page.contains(it))
    );
    assert_eq!((page.matches("<path").count(), page.matches(">×<").count()), (4, 8));

    sandbox
        .run("deckcheck explain p2348 in --html ./in")
        .refuses("is no page that `explain` wrote");
    sandbox.run("deckcheck explain p2348 --output -").refuses("cannot both");
}
