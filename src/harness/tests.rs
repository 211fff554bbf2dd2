//! Each way of the search that learns, against a fault that chance does not find.

use std::collections::HashSet;

use std::thread;
use std::time::Duration;

use super::arms::Arm;
use super::learn::Learner;
use super::press::Press;
use super::strategy::{Stage, Step, Strategy, Tried};
use super::{
    Budget, Cost, End, Failure, Found, Halt, Observation, Purpose, Search, Tester, fingerprint,
    reduce,
};
use crate::describe::Text;
use crate::format::Format;
use crate::problem::{Choices, Hints, Input, Recipe, Rules, Task, Variation, Verdict};

/// A subject that gives its answer, or `None` where it is wrong; and the words of its source.
struct Subject(fn(&str) -> Option<String>, &'static [&'static str]);

impl Tester for Subject {
    fn observe(&self, input: &Input, _purpose: Purpose) -> Result<Observation, Halt> {
        let Some(answer) = (self.0)(input.text()) else {
            let failure = Failure::new(Verdict::WrongAnswer, String::new(), String::new());
            return Ok(Observation::compared(Some(failure)));
        };
        let cost = Some(Cost { input_bytes: input.text().len() as u64, ..Cost::default() });
        let kind = fingerprint(answer.trim_matches(char::is_numeric));
        Ok(Observation { cost, kind, output: fingerprint(&answer), ..Observation::compared(None) })
    }

    fn hints(&self) -> Hints {
        Hints { words: self.1.iter().map(|&it| it.to_owned()).collect(), ..Hints::default() }
    }
}

fn parsed(description: &str) -> Format {
    Format::parse("a.format", description.as_bytes()).unwrap()
}

#[track_caller]
fn catch(description: &str, samples: &[&str], subject: Subject) {
    let (format, search) = (parsed(description), Search::new(1, 6000));
    let task = &format.task();
    let samples =
        Vec::from_iter(samples.iter().map(|it| task.read(it.as_bytes(), Rules::Lenient).unwrap()));
    let mut learner = Learner::new(task, &subject, search).unwrap();
    assert!(
        search.follow(task, &samples, &mut learner, &subject, &()).ok().unwrap().found.is_some()
    );
}

fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().map(|it| it.parse().unwrap()).collect()
}

#[test]
fn both_sides_of_a_step_in_the_answer_are_tried() {
    let rounded = |input: &str| {
        let (number, unit) = (numbers(input)[0], 987_654_321_987);
        (number < unit || number % unit != 0).then(|| (number / unit).to_string())
    };
    catch("0 <= x <= 1e18", &[], Subject(rounded, &[]));
}

#[test]
fn a_rare_answer_that_cannot_grow_takes_no_turns_from_the_other_arms() {
    let subject = Subject(|it| Some((numbers(it) == [1, 1]).to_string()), &[]);
    let (format, search) = (parsed("0 <= x, y <= 1e18"), Search::new(1, 2000));
    let task = &format.task();
    let mut learner = Learner::new(task, &subject, search).unwrap();
    let stages = search.follow(task, &[], &mut learner, &subject, &()).ok().unwrap().tally.stages;
    for arm in [Arm::Mutants, Arm::Rare, Arm::Steps] {
        assert!(stages.get(&Stage::Arm(arm.index())) > Some(&200));
    }
}

#[test]
fn a_word_of_a_source_is_planted_overlapping_edited_and_in_another_case() {
    const LINE: &str = "line text = [a-zA-Z ]{1,200}";
    let words = &["%d", "yes", "ko ok", "marble"];
    catch(LINE, &[], Subject(|it| (!it.contains("ko oko ok")).then(String::new), words));
    catch(
        LINE,
        &[],
        Subject(|it| (!it.contains("mabrle") && !it.contains("mrable")).then(String::new), words),
    );
    catch(
        "text = [A-Z]{1,200}",
        &[],
        Subject(|it| (!it.contains("MARBLE")).then(String::new), words),
    );
}

#[test]
fn every_single_edit_of_a_hinted_word_is_among_the_first_mutants() {
    let (format, subject) = (parsed("text = [a-z]{1,200}"), Subject(|_| None, &["no", "marble"]));
    let (task, hints) = (format.task(), subject.hints());
    let parent = task.read(b"z", Rules::Lenient).unwrap();
    let mutants = String::from_iter((0..24).map(|number| {
        let (hints, misspelling) = (hints.clone(), Some(number));
        let variation = Variation { hints, misspelling, most_values: 99, ..Variation::default() };
        task.mutate(&parent, &parent, &variation).unwrap().unwrap().text().to_owned()
    }));
    for edit in ["amrble", "marbel", "arble", "marbl", "mar.ble", "marb.e"] {
        let fits = |line: &&str| {
            line.len() == edit.len()
                && line.chars().zip(edit.chars()).all(|it| it.0 == it.1 || it.1 == '.')
        };
        assert!(mutants.lines().filter(fits).any(|it| it != "marble"), "{edit} in {mutants}");
    }
}

#[test]
fn the_words_of_a_source_fill_several_fields_at_once() {
    let is_right = |input: &str| {
        let hinted = input.split_whitespace().filter(|it| ["north", "south"].contains(it));
        (hinted.count() < 14).then(String::new)
    };
    let fields = ('a'..='g').map(|name| format!(" {name} = [a-z]{{1,50}}\n"));
    let description = &format!("repeat 2:\n{}", String::from_iter(fields));
    catch(description, &[], Subject(is_right, &["north", "south"]));
}

#[test]
fn some_recipes_ask_only_for_the_many_names_that_were_put() {
    let forms = "either:\n  \"put\", name = [a-z]{9}\n or:\n  \"ask\", name = [a-z]{9}";
    let format = parsed(&format!("repeat 200:\n {forms}"));
    let follow = |seed| format.task().follow_recipe(&Recipe::new(seed, 100)).unwrap().unwrap();
    assert!((0..60).map(follow).any(|input| {
        let names = |form| {
            HashSet::<&str>::from_iter(input.text().lines().filter_map(|it| it.strip_prefix(form)))
        };
        names("ask").len() > 50 && names("ask").is_subset(&names("put"))
    }));
}

#[test]
fn pressing_on_climbs_from_the_slowest_input() {
    let format = parsed("1 <= A[12] <= 4");
    let task = &format.task();
    let time = |input: &Input| {
        let wanted = [3, 1, 4, 1, 2, 2, 4, 3, 3, 1, 2, 4];
        Duration::from_secs(
            numbers(input.text()).iter().zip(wanted).filter(|it| *it.0 == it.1).count() as u64,
        )
    };
    let first = task.draw(&mut Choices::seeded(1, 0)).unwrap();
    let mut press = Press::new(task, (time(&first), first), 1);
    assert!((0..3000).any(|_| {
        let Step { case, stage, purpose, tag, .. } = press.propose().unwrap();
        let input = case(0).unwrap();
        let (elapsed, mut observation) = (time(&input), Observation::default());
        observation.cost = Some(Cost { time: elapsed, ..Cost::default() });
        press.tell(Tried { stage, purpose, tag, input, observation, elapsed });
        elapsed.as_secs() == 12
    }));
}

#[test]
fn several_words_of_a_source_come_together_in_one_list() {
    let is_right = |input: &str| {
        let has = |word: &str| input.lines().any(|it| it == word);
        (!(has("north") && has("east") && has("south"))).then(String::new)
    };
    let words = &["north", "east", "south", "unknown"];
    catch("1 <= N <= 9\nrepeat N:\n way = [a-z]{1,50}", &[], Subject(is_right, words));
}

#[test]
fn a_rare_answer_is_grown_to_a_large_input() {
    let mirrored = |input: &str| {
        let items = &numbers(input)[1..];
        let is_varied = || HashSet::<&u64>::from_iter(items).len() > 3;
        let is_yes =
            items.iter().eq(items.iter().rev()) && is_varied() && items.len().is_multiple_of(2);
        (!is_yes || items.len() < 8000).then(|| is_yes.to_string())
    };
    catch("1 <= N <= 1e4\n0 <= A[N] <= 1e9", &["8 5 90 7 3 3 7 90 5"], Subject(mirrored, &[]));
}

#[test]
fn a_hash_modulo_a_power_of_two_is_defeated_in_two_lists_and_in_two_halves() {
    let hashed = |input: &str| {
        let all = numbers(input);
        let (first, second) = all[1..].split_at(all[0] as usize);
        let hash = |items: &[u64]| {
            items.iter().fold(0, |sum: u64, it| sum.wrapping_mul(911_382_323).wrapping_add(*it))
        };
        (first == second || hash(first) != hash(second)).then(String::new)
    };
    catch("1 <= N <= 5000\n1 <= A[N] <= 1e9\n1 <= B[N] <= 1e9", &[], Subject(hashed, &[]));
    catch("1 <= N <= 5000\n1 <= A[2 * N] <= 1e9", &[], Subject(hashed, &[]));
}

#[test]
fn shrinking_that_gains_nothing_ends_by_itself() {
    let slow_and_right = |_: &str| {
        thread::sleep(Duration::from_millis(12));
        Some(String::new())
    };
    let format = parsed("1 <= N <= 999\n0 <= A[N] <= 1e9");
    let input = format.task().follow_recipe(&Recipe::new(0, 100)).unwrap().unwrap();
    let failure = Failure::new(Verdict::WrongAnswer, String::new(), String::new());
    let (found, budget) = (Found { input, failure }, Budget { repeats: false, ..Budget::OUTSIDE });
    let end = reduce(&format.task(), &Subject(slow_and_right, &[]), found.into(), budget, &()).end;
    assert!(matches!(end, End::Stalled), "{end:?}");
}

#[test]
fn a_later_field_repeats_what_an_earlier_one_has_said() {
    for field in ["x = [a-z]{8,20}", "1e8 <= x <= 1e9"] {
        let format = parsed(&format!("repeat 9:\n {field}\nrepeat 9:\n {field}"));
        let repeats = |&seed: &u64| {
            let input = format.generate(seed).unwrap();
            let lines = Vec::from_iter(input.lines());
            let is_varied = |it: &&&str| HashSet::<u8>::from_iter(it.bytes()).len() > 5;
            HashSet::<&&str>::from_iter(
                lines[..9].iter().filter(is_varied).filter(|it| lines[9..].contains(it)),
            )
            .len()
                >= 2
        };
        assert!((0..1000).filter(repeats).count() >= 10, "{field}");
    }
}

#[test]
fn every_trick_is_screened_however_short_the_search() {
    let (format, subject) =
        (parsed("1 <= N <= 999\n0 <= A[N] <= 1e9"), Subject(|_| Some(String::new()), &[]));
    let (task, search) = (&format.task(), Search::new(1, u64::MAX));
    let mut learner = Learner::new(task, &subject, search.within(Duration::ZERO)).unwrap();
    let mut kinds = String::new();
    learner.finishing(|learner| {
        while let Some(Step { case, stage, purpose, tag, .. }) = learner.propose() {
            let (input, elapsed) = (case(0).unwrap(), Duration::ZERO);
            kinds.extend(task.measurements(&input).unwrap().in_words());
            let observation = subject.observe(&input, purpose).unwrap();
            learner.tell(Tried { stage, purpose, tag, input, observation, elapsed });
        }
    });
    for kind in ["Fibonacci", "pseudoprimes", "a median pivot"] {
        assert!(kinds.contains(kind), "{kind}");
    }
}

#[test]
fn forms_that_were_only_tried_do_not_count_towards_the_size_of_an_input() {
    let format = parsed("either:\n 1 <= a <= 2\nor:\n 3 <= b <= 4\nor:\n 5 <= c <= 6");
    let size = |text: &[u8]| format.task().read(text, Rules::Lenient).unwrap().get::<Text>().size;
    assert_eq!(size(b"1"), size(b"5"));
}

#[test]
fn the_kind_of_an_input_is_true_of_it() {
    let kinds = |description: &str| {
        let format = parsed(description);
        let recipe = |seed| Recipe {
            trick: Some(seed as usize / 2).filter(|_| seed % 2 == 1),
            ..Recipe::new(seed, 100)
        };
        let input = |seed| format.task().follow_recipe(&recipe(seed)).unwrap().unwrap();
        String::from_iter(
            (0..300).filter_map(|seed| format.task().measurements(&input(seed))?.in_words()),
        )
    };
    let words = ["all equal", "rising", "Thue-Morse", "corridor", "far end"];
    let told = |description| words.map(|it| kinds(description).contains(it));
    assert_eq!(told("1 <= x <= 1e9"), [false; 5]);
    assert_eq!(told("7 <= A[20] <= 7"), [false; 5]);
    assert_eq!(told("1 <= A[20] <= 1e9"), [true, true, true, false, false]);
    assert_eq!(told("distinct 1 <= A[20] <= 1e9"), [false, true, false, false, false]);
    assert_eq!(told("0 <= A[9][9] <= 1"), [true, true, true, true, false]);
    let has_divisors = |description| kinds(description).contains("many divisors");
    assert_eq!(["1 <= A[20] <= 1e9", "S = [a-z]{20}"].map(has_divisors), [true, false]);
}

#[test]
fn a_path_that_is_just_heavy_enough_loses_its_lightest_edge() {
    let is_light = |input: &str| {
        (numbers(input).iter().step_by(3).skip(1).sum::<u64>() < 1 << 31).then(String::new)
    };
    let format = parsed("1 <= N <= 9\nrepeat N-1:\n 1 <= u, v <= N, 1 <= w <= 1e9\n tree u, v");
    let text = b"5\n1 2 1\n1 3 147483647\n2 4 1000000000\n3 5 1000000000\n";
    let input = format.task().read(text, Rules::Lenient).unwrap();
    let failure = Failure::new(Verdict::WrongAnswer, String::new(), String::new());
    let found = Found { input, failure }.into();
    let best = reduce(&format.task(), &Subject(is_light, &[]), found, Budget::AMPLE, &()).best;
    assert_eq!(numbers(best.input.text())[0], 4);
}

#[test]
fn numbers_that_must_keep_a_ratio_shrink_in_few_runs() {
    /// Where it ends, if b must stay just below `OVER / UNDER` of a.
    fn shrunk<const OVER: u64, const UNDER: u64>(start: &str, runs: u64) -> String {
        let is_right = |input: &str| {
            let [a, b] = numbers(input)[..] else { unreachable!("an input is two numbers") };
            (a < 50 || !(OVER * a / UNDER - 3..OVER * a / UNDER).contains(&b)).then(String::new)
        };
        let format = parsed("0 <= a, b <= 1e9");
        let input = format.task().read(start.as_bytes(), Rules::Lenient).unwrap();
        let failure = Failure::new(Verdict::WrongAnswer, String::new(), String::new());
        let (found, budget) =
            (Found { input, failure }.into(), Budget::AMPLE.with_runs(Some(runs)));
        let best = reduce(&format.task(), &Subject(is_right, &[]), found, budget, &()).best;
        best.input.text().to_owned()
    }
    assert_eq!(shrunk::<2, 1>("1000003 2000004\n", 300), "50 97\n");
    assert_eq!(shrunk::<3, 2>("1000004 1500005\n", 300), "50 72\n");
    assert_eq!(shrunk::<7, 4>("800004 1400006\n", 2000), "50 84\n");
}
