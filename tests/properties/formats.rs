//! `.format` files: what each form takes and refuses, and how mistakes in one are told.

use std::fs;
use std::panic::catch_unwind;

use deckcheck::engines::assert_agree;
use deckcheck::format::Format;
use deckcheck::harness::Search;

use crate::validators::numbers;

/// In these tables ` / ` ends a line.
fn lines(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

fn format(text: &str) -> Format {
    Format::parse("a.format", lines(text).as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// A description, inputs that it takes, and inputs that it refuses.
const FORMS: &[(&str, &[&str], &[&str])] = &[
    ("1 <= N <= 2e1", &["1", "20"], &["0", "21", "01", "1 1", "x", "1.0"]),
    ("9 >= a > b >= 1", &["9 1"], &["1 9", "5 5"]),
    ("1 <= l < r <= 3, 1 <= a != b <= 2", &["2 3 2 1"], &["2 2 1 2", "1 2 1 1"]),
    ("0 < x, y <= z < 4", &["3 1 3"], &["1 3 2", "0 1 1"]),
    ("-0.5 <= x <= 9.99, x <= y <= 10", &["-0.5 10", "1.25 1.25"], &["1.255 2", "2 1.99"]),
    (
        "-2^63 <= a <= 2^64-1",
        &["18446744073709551615", "-9223372036854775808"],
        &["18446744073709551616"],
    ),
    (
        "0 <= N <= 3 / distinct 1 <= A[N] <= 3 / 7",
        &["0 /  / 7", "0 / 7", "2 / 3 1 / 7"],
        &["2 / 1 1 / 7", "1 1 / 7"],
    ),
    (
        "increasing 1 <= A[3] <= 4, nondecreasing 0 <= B[2] <= 1",
        &["1 2 4 1 1"],
        &["1 1 4 0 0", "1 2 3 1 0"],
    ),
    (
        "1 <= p[3] <= i / A[i-1] <= A[3] <= A[i-1] + 1",
        &["1 2 1 / 1 1 2"],
        &["1 3 1 / 0 0 0", "1 1 1 / 1 0 0", "1 1 1 / 0 2 2"],
    ),
    (
        "1 <= W <= 3, op = (add|del|\\+), s = [a-c#]{1,W}x?  # why",
        &["2 + a#x", "1 del c"],
        &["1 ad a", "1 + aa"],
    ),
    ("s = (ab|a){2,3}[()]{2}", &["aab)(", "ababab(("], &["ab()", "aaaa()"]),
    ("1 <= n <= 2 / line S = [a-z ]{1,5} / 0", &["1 / a b c / 0"], &["1 / a b cd / 0"]),
    ("\"ADD\", 2, -1", &["ADD 2 -1"], &["add 2 -1", "ADD 3 -1"]),
    ("1 <= k <= 2, repeat k: 1 <= x, y <= 3", &["2 1 2 3 3"], &["2 1 2", "1 / 1 2"]),
    (
        "repeat 1 to 3: /  0 <= a, b <= 2 / 0, 0",
        &["0 0 / 0 0", "1 1 / 2 0 / 0 0"],
        &["1 1", "1 1 / 1 1 / 1 1 / 1 1 / 0 0"],
    ),
    ("repeat 1 to 2: /  1 <= n <= 2 /  1 <= A[n] <= 2", &["1 / 2 / 2 / 1 1"], &["1 / 2 / 2"]),
    (
        "repeat 3: /  1 <= a, b <= 2, 1 <= t <= 5 /  distinct a, b /  increasing t",
        &["1 1 1 / 1 2 2 / 2 1 5"],
        &["1 1 1 / 1 2 2 / 1 1 5", "1 1 1 / 1 2 1 / 2 1 5"],
    ),
    ("repeat 2: /  w = [ab] /  distinct w", &["b / a"], &["a / a"]),
    (
        "2 <= N <= 9 / repeat N - 1: /  1 <= u < v <= N /  tree u, v",
        &["3 / 1 3 / 2 3"],
        &["3 / 1 2 / 1 2", "2 / 2 1"],
    ),
    (
        "repeat 3: /  1 <= u, v <= 3 /  simple u, v /  acyclic u, v",
        &["3 1 / 1 2 / 3 2"],
        &["1 2 / 2 3 / 3 1", "1 2 / 1 2 / 1 3"],
    ),
    ("repeat 3: /  0 <= u, v < 3 /  connected u, v", &["0 0 / 2 1 / 0 2"], &["0 1 / 1 0 / 2 2"]),
    ("repeat 2: /  1 <= u <= 2, 3 <= v <= 4 /  simple u, v", &["1 3 / 1 4"], &["1 3 / 1 3"]),
    (
        "1 <= T <= 9 / repeat T: /  1 <= n, m <= 99 /  sum n * m <= 20",
        &["2 / 4 4 / 2 2"],
        &["2 / 4 4 / 5 1"],
    ),
    (
        "repeat 4: /  -9 <= x <= 999 /  sum x == 3000",
        &["999 / 999 / 999 / 3"],
        &["999 / 999 / 999 / 2"],
    ),
    ("repeat 2: /  r = [.S]{2} /  sum count(r, \"S\") == 1", &[".. / S."], &[".. / ..", "S. / .S"]),
    (
        "1 <= Q <= 9 / let n = 0 / repeat Q: /  either: /   1 /   let n = n + 1 /  or: /   require n > 0 /   2, 1 <= j <= n",
        &["3 / 1 / 1 / 2 2"],
        &["1 / 2 1", "2 / 1 / 2 2"],
    ),
    (
        "0 <= n <= 1 / either: /  require n == 0 / or: /  require n == 1 /  5",
        &["0", "1 / 5"],
        &["0 / 5", "1"],
    ),
    ("1 <= n <= 99 / require n % 7 == 0 and not (n > 50 or n == 14)", &["49"], &["14", "56", "8"]),
    (
        "-7/2 <= a <= -7%3, -2^2 <= b <= 2^3^0, min(3,1) <= c <= abs(-2)",
        &["-4 -4 1", "2 2 2"],
        &["-5 0 1", "3 0 1", "0 3 1", "0 0 3"],
    ),
    ("1 <= sum, tree, line <= 2 / sum <= or <= 2, repeat = a", &["2 1 1 / 2 a"], &["2 1 1 / 1 a"]),
    ("1 <= N <= 2.5×10^5, 0 <= x <= 1.25 * 10¹", &["250000 12.5"], &["1.5 1", "1 0.25"]),
    (
        "1 <= T <= 10 / repeat T: /  1 <= k <= 10 /  sum k == 50 /  repeat k: /   0",
        &[],
        &["1 / 1 / 0"],
    ),
    ("repeat 2: /  2 <= u <= 6, u/2 <= v <= 6 /  simple u, v", &["6 3 / 5 2"], &["6 2 / 2 1"]),
    (
        "s = (a|aaa){40}",
        &["aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"],
        &["aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"],
    ),
    ("lines free / 1 <= a, b <= 2 / 3", &["1 / 1 3"], &["1 1"]),
    (
        "\u{feff}−1 ≤ a ≠ b ≤ 2×10¹, 1\u{a0}≤ c ≤ 200_000\r / repeat 1:\r / \t10^{2} ≥ d ≥ 1",
        &["20 -1 200000 / 100"],
        &["21 0 1 / 1"],
    ),
    (
        "decreasing 1 <= A[3] <= 4, nonincreasing 0 <= B[2] <= 1",
        &["4 2 1 1 1"],
        &["4 4 1 0 0", "3 2 1 0 1"],
    ),
    ("repeat 2: /  1 <= t <= 2 /  decreasing t", &["2 / 1"], &["1 / 1"]),
    ("1 <= N <= 9 / permutation P[N], 0 <= x <= 1", &["3 / 3 1 2 0"], &["2 / 1 1 0", "2 / 1 3 0"]),
    ("x, y in {5,1, 2e9}, A[2] in {-1, 1}", &["5 2000000000 -1 1"], &["2 1 1 1", "1 1 0 1"]),
    (
        "increasing A[3] in {1, 5, 9, 70}, distinct B[2] in {0.5, 7}",
        &["1 9 70 7 0.5"],
        &["1 2 9 7 0.5", "1 5 9 7 7"],
    ),
    ("|x|, |y| <= 9, distinct |A[3]| < 2", &["-9 9 1 -1 0"], &["-10 0 1 -1 0", "0 0 2 1 0"]),
    (
        "1 <= N <= 9 / 1 <= p[2..N] < i / 0 <= q[0..N-1] <= p[i+1]",
        &["3 / 1 2 / 0 1 2", "1 /  / 0"],
        &["3 / 2 1 / 0 0 0", "2 / 1 / 1 0"],
    ),
    (
        "1 <= H, W <= 3 / 0 <= A[H][W] <= 9 / A[H][1] <= x <= max(A)",
        &["2 2 / 1 9 / 3 4 / 3"],
        &["2 2 / 1 9 3 4 / 3", "2 2 / 1 9 / 3 4 / 2"],
    ),
    ("distinct 1 <= A[2][2] <= 4", &["1 4 / 3 2"], &["1 2 / 2 3"]),
    (
        "1 <= N <= 2e3, N <= K <= 1e9 / 1 <= A[N] <= 1e6 / require sum(A) == K",
        &["2 5 / 1 4"],
        &["2 5 / 1 3"],
    ),
    ("increasing 0 <= A[99] <= 1e9 / require 6000 > sum(A) and min(A) >= 0", &[], &[]),
    ("repeat 300: /  1 <= N <= 999 where N % 2 == 0 /  sum N <= 600", &[], &[]),
    ("repeat 300: /  1 <= N, M <= 999 where N * M > 2 /  sum N * M <= 900", &[], &[]),
    (
        "repeat 9: /  either: /   require i > 1 /   0 /  or: /   1 /   2 <= A[3] <= 9 /   sum sum(A) <= 8",
        &[],
        &[],
    ),
    ("distinct 0 <= A[50] <= 1e9 / require sum(A) == 1e6", &[], &[]),
    (
        "prime 1 <= P <= 1e18, increasing prime 1 <= A[4] <= 10",
        &["999999999999999989 2 3 5 7"],
        &["561 2 3 5 7", "2 1 3 5 7"],
    ),
    ("distinct prime 1 <= A[25] <= 100", &[], &[]),
    ("1 <= prime, in, permutation <= 3, prime <= balanced <= 4", &["1 1 1 4"], &["2 1 1 1"]),
    (
        "1 <= N <= 9 / balanced S = [()[]]{2*N}, balanced T = [{}]{1,5}",
        &["2 / ([]) {}"],
        &["2 / ([)] {}", "1 / )( {}", "1 / () {}{"],
    ),
    (
        "5 <= X < 10^20, |Y| <= 2e19",
        &["99999999999999999999 -20000000000000000000", "5 0"],
        &["100000000000000000000 1", "4 1", "05 1", "5 -20000000000000000001", "5 -0"],
    ),
    (
        "1 <= N <= 3 / 2^70 >= A[N] > 2^69",
        &["1 / 1180591620717411303424"],
        &["1 / 590295810358705651712"],
    ),
    (
        r"$1 \le N \leq 2 \cdot 10^{5}$, $3 \geqslant a \ne b \gt 0$, $0 \lt c \leqslant 1\,000 \times 2$",
        &["200000 1 3 2000"],
        &["200001 1 3 1", "1 2 2 1", "1 1 2 2001"],
    ),
    ("1 <= s_i, s_j <= 2, 1 <= start_i <= 2 / repeat 1: /  1 <= A_i <= 2", &["1 2 1 / 2"], &[]),
    ("repeat 2: /  1 <= w[i] <= 9 /  7, 1 <= x[1..i] <= 9", &["1 / 7 1 / 1 2 / 7 1 2"], &[]),
    ("0 <= x <= 1.000, 1.000 <= y <= 200.000, 1.000 <= z <= 5", &["0.5 1.25 4.999"], &["2 1 1"]),
    (
        "repeat 1 to 9: /  repeat 1 to 9: /   repeat 1 to 9: /    repeat 1 to 9: /     1 <= x <= 9",
        &["1", "1 / 2"],
        &["0"],
    ),
    (r"s = \,{2}, t = \$", &[",, $"], &[", $"]),
    ("|A[3]| <= 99, gcd(A) <= g <= gcd(A[1], 12, 18)", &["-6 0 9 3"], &["-6 0 9 2", "4 0 8 3"]),
    (
        "0 <= A[3] <= 1e9, xor(A) <= x <= xor(A[1], A[2], A[3])",
        &["1 2 7 4"],
        &["1 2 7 5", "1 2 7 3"],
    ),
    (
        "0 <= H, W <= 3 / grid G[H][W] = [ab] / require count(G, \"ab\") == 0 / 7",
        &["2 2 / ba / ba / 7", "0 3 / 7", "2 0 / 7"],
        &["2 2 / ab / aa / 7", "2 2 / aa aa / 7", "1 2 / a / 7", "1 1 / c / 7"],
    ),
    (
        "grid G[2][3] = [.#o] / connected \".o\" in G / connected \"#\" in G",
        &[".o# / o##", "### / ###"],
        &[".#o / ###", "#.# / ..."],
    ),
    (
        "grid G[40][40] = [.S] / require count(G, \"S\") == 1 / 1 <= r, c <= 40 where G[r][c] == \"S\"",
        &[],
        &[],
    ),
    ("grid G[60][60] = [.#] / repeat 9000: /  1 <= r, c <= 60 where G[r][c] == \".\"", &[], &[]),
    ("S = [01]{90} where count(S, \"0\") == 2 and 88 == count(S, \"1\")", &[], &[]),
    (
        "S = [a-c]{3}, T = [a-c]{3} where S[1] < T[3] and \"c\" != T[3]",
        &["acc ccb"],
        &["bcc ccb", "acc ccc"],
    ),
    (
        "1 <= a <= 9 where a % 2 == 0, 1 <= b <= 9 where min(a, b) < a, 1 <= A[3] <= 9 where sum(A) % 2 == 0",
        &["4 3 1 2 1"],
        &["3 1 1 2 1", "4 4 1 2 1", "4 3 1 1 1"],
    ),
    ("1 <= A[99] <= 2 where A[i] != A[i-1], 0 <= B[2] <= 9 where B[i] not in A", &[], &[]),
    (
        "0 <= A[3] <= 99 / x, y in A, B[2] ∈ A",
        &["7 5 7 / 5 7 7 7"],
        &["7 5 7 / 6 7 7 7", "7 5 7 / 5 7 7 0"],
    ),
    (
        "repeat 2: /  let bag = {} /  0.0 <= A[2] <= 9.9 /  add A to bag /  add 1 to bag /  x in bag /  remove x from bag /  min(bag) <= y <= len(bag) + max(bag)",
        &["0.5 3 / 0.5 / 1 / 2 2 / 1 / 4"],
        &["0.5 3 / 0.5 / 0.5 / 2 2 / 1 / 4", "0.5 3 / 0.5 / 1 / 2 2 / 3 / 4"],
    ),
    (
        "let bag = {} / add 1 to bag / repeat 1 to 9: /  1 <= x <= 2 /  remove x from bag /  add 3 - x to bag / 0",
        &["1 / 2 / 1 / 0"],
        &["1 / 1 / 0", "2 / 0"],
    ),
    (
        "repeat 3: /  0.0 <= y, x <= 0.1 /  convex x, y",
        &["0 0 / 0 0.1 / 0.1 0"],
        &["0 0 / 0.1 0 / 0 0.1"],
    ),
    (
        "repeat 5: /  0 <= x, y <= 4 /  convex x, y",
        &["1 0 / 3 0 / 4 2 / 2 4 / 0 2"],
        &["1 0 / 4 2 / 0 2 / 3 0 / 2 4"],
    ),
    ("repeat 30: /  0 <= x < 2^63, -2^63 <= y < 0 /  polygon x, y", &[], &[]),
    (
        "repeat 2: /  1 <= u, v <= 1e18 /  simple u, v /  path v → u from 7 to 1e9",
        &["1000000000 7 / 7 1000000000", "1000000000 2 / 2 7"],
        &["7 2 / 2 1000000000"],
    ),
    (
        "repeat 4: /  1 <= u, v <= 5 /  tree u, v /  path u -> v from 5 to 2",
        &["5 1 / 1 2 / 3 1 / 1 4"],
        &["5 1 / 2 1 / 3 1 / 1 4"],
    ),
    ("repeat 1 to 9: /  1 <= u, v <= 99 /  path u, v from 1 to 99", &["99 1"], &["98 1"]),
    (
        "path in {1}, grid, add in {2} / remove in {3}, 1 <= where, convex <= add",
        &["1 2 2 / 3 1 2"],
        &[],
    ),
    ("op = xor(ed)?, 1 <= gcd <= 2", &["xored 2"], &["xo 1"]),
    ("op = xor(ed)", &["xored"], &["xor"]),
    ("repeat 9: /  0 <= x <= 1e9 /  sum x >= 9e9 - 9", &[], &["0 / 0 / 0 / 0 / 0 / 0 / 0 / 0 / 0"]),
    (
        "1 <= Q <= 999, 0 <= K < Q / repeat Q: /  either: /   0 /  or: /   1 /   sum 1 > K",
        &["2 0 / 0 / 1", "2 1 / 1 / 1"],
        &["2 0 / 0 / 0", "2 1 / 1 / 0"],
    ),
    // A block that is never entered breaks no cap, and none that has no value there is an error.
    ("0 <= N <= 5 / repeat N: /  0 <= x <= 9 /  sum x < N", &["0", "1 / 0"], &["1 / 1"]),
    ("0 <= N <= 5 / repeat N: /  0 <= x <= 9 /  sum x <= 9/N", &["0"], &["2 / 2 / 3"]),
    ("0 <= N <= 5 / repeat N: /  0 <= x <= 9 /  sum x == 9/N", &["0"], &["2 / 2 / 1"]),
    ("0 <= N, K <= 5 / repeat N: /  0 <= x <= 9 /  sum x == K", &["0 0"], &["0 1"]),
];

#[test]
fn each_form_takes_what_it_should_and_draws_only_that() {
    for (text, taken, refused) in FORMS {
        let format = format(text);
        for input in *taken {
            assert_eq!(format.validate(lines(input).as_bytes()), Ok(()), "{text} on {input}");
        }
        for input in *refused {
            assert!(format.validate(lines(input).as_bytes()).is_err(), "{text} takes {input}");
        }
        for seed in 0..60 {
            let drawn = format.generate(seed).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(format.validate(drawn.as_bytes()), Ok(()), "{text} drew {drawn}");
        }
    }
}

/// A description, where its mistake is, and what the message says.
const MISTAKES: &[(&str, [usize; 2], &str)] = &[
    ("1 <= N <= 9 / 1 <= A[n] <= 9", [2, 8], "did you mean `N`?"),
    ("N <= 9", [1, 1], "lacks a bound before it"),
    ("1 <= N, 1 <= M <= 9", [1, 6], "lacks a bound after it"),
    ("repeat 2: /  1 <= x <= 9 / 1 <= y <= x + 1", [3, 11], "belongs to its block"),
    ("1 <= N <= 9, 1 <= N <= 9", [1, 19], "already a name"),
    ("1 <= i <= 9", [1, 6], "`i` is the index"),
    ("1 <= x <= i", [1, 11], "outside any list"),
    ("5 < N < 6", [1, 5], "is empty"),
    ("1 <= N <= 3 / 4 <= M <= N", [2, 6], "is empty"),
    ("distinct 1 <= A[5] <= 4", [1, 15], "needs 5 distinct values"),
    ("5 <= N <= 9 / distinct 1 <= A[N] <= 4", [2, 15], "has not come before"),
    ("1 <= N <= 9 / require N > 9", [2, 9], "`N > 9` holds of no input"),
    ("1 <= N <= 9 / require N * N == 50", [2, 9], "`N * N == 50` to hold"),
    ("1 <= N <= 9 / require N = 9", [2, 11], "write `==`"),
    ("0 <= N <= 9 / 0 <= M <= 9/N", [2, 12], "division by zero"),
    ("1 <= M <= N <= 2^200", [1, 16], "128 bits"),
    ("3 <= N <= 200 where 2^N < 3^N", [1, 21], "128 bits"),
    ("1 <= M <= N <= 1e20", [1, 16], "outside -2^63"),
    ("1 <= N <= 1e20, 1 <= M <= N", [1, 27], "no expression may use it"),
    ("1 <= N <= 10^10^10", [1, 1], "at most a million digits"),
    ("1 <= N <= 9, x in {1, N}", [1, 23], "constant numbers"),
    ("prime 24 <= P <= 28", [1, 13], "is empty"),
    ("1 <= N <= 9, 0 <= A[N][N] <= 9", [1, 19], "lines of its own"),
    ("balanced S = [(]{4}", [1, 14], "both brackets of each kind"),
    ("permutation P", [1, 13], "`permutation P[N]`"),
    ("S = [a-z]+", [1, 10], "no bound on its length"),
    ("S = [a-z]{0,9}", [1, 5], "can be empty"),
    ("1 <= N <= 9, M = N", [1, 18], "`let M = …`"),
    ("1 <= N <= 200,000", [1, 14], "`200_000` for one number, or `200, 000`"),
    ("1 <= N <= 9 / 1 <= M <= 2N", [2, 12], "`2 * N`"),
    ("1 <= N >= 9", [1, 8], "does not fit the chain"),
    ("repeat 2: / 1 <= x <= 9", [1, 1], "no lines are indented"),
    ("repeat 2: / \t1 /     2", [3, 5], "tabs and blanks are mixed"),
    ("1 <= u, v <= 9 / tree u, v", [2, 1], "outside any `repeat`"),
    ("repeat 2: /  1 <= u, v <= 9 /  tree u, v", [3, 2], "one edge fewer"),
    ("either: /  1 <= a <= 9 / or: /  1 <= b, c <= 9", [1, 1], "mistaken for each other"),
    ("repeat 1e9: /  1", [1, 8], "more than 10,000,000 values"),
    ("repeat until EOF: /  1 <= x <= 9", [1, 8], "`repeat 1 to 100:`"),
    ("1 <= N <= 9 / for i in 1..N: /  1", [2, 1], "write `repeat N:`"),
    ("string S", [1, 1], "`S = [a-z]{1,100}`"),
    (r"1 <= N <= 9 / $1 \le A_i \le 10^9$", [2, 8], "`1 <= A[N] <= 1e9`"),
    (r"1 <= k <= 9 / $0\leq cost_{j}\lt 10^{18}$", [2, 8], "`0 <= cost[k] < 1e18`"),
    ("# pairs A_i, A_j / 1 <= N <= 5 / 1 <= A_i <= 9", [3, 6], "`1 <= A[N] <= 9`"),
    ("1 <= N <= 5 / 1 <= A_i <= 9\t# not A_j", [2, 6], "`1 <= A[N] <= 9`"),
    ("1 <= N, data_j <= 5 / 1 <= a_i <= 9", [2, 6], "`1 <= a[N] <= 9`"),
    ("1 ≤ aᵢ ≤ 9", [1, 5], "`1 <= a[N] <= 9`"),
    ("repeat 2: /  1 <= u, v <= 9, 1 <= w[i] <= 9", [2, 23], "write `w`; for the list, `w[1..i]`"),
    ("1 <= N <= 200.000", [1, 11], "`200000`; for a decimal, `1.000 <= N <= 200.000`"),
    ("5000 >= N >= 1.000", [1, 14], "`1000`; for a decimal, `1.000 <= N <= 5000.000`"),
    ("1 <= A[2][2] <= 9 / 0 <= x <= A[1][3]", [2, 11], "write `[2][1]`"),
    ("grid G[2] = [.#]", [1, 11], "write `grid G[H][W] = [.#]`"),
    ("grid G[2][2] = [.#]{2}", [1, 16], "one letter of a class"),
    ("grid G[2][2] = [.#] / connected \".,S\" in G", [2, 1], "never holds `,`"),
    ("grid G[2][2] = [.#] / 1 / connected \".\" in G", [3, 18], "right after"),
    ("grid G[2][2] = [.#] / require G[1] == \".\"", [2, 9], "`G[1][1]`"),
    ("grid G[2][2] = [.S] / require count(G, \"S\") == 5", [2, 9], "holds of no input"),
    ("S = [ab]{3} / require count(S, \"a\") == 2 / require count(S, \"b\") == 2", [1, 1], "counts"),
    ("S = [ab]{2} / require S[1] == 1", [2, 9], "compares with another"),
    ("S = [ab]{2} / require S[3] == \"a\"", [2, 9], "no letter 3"),
    ("1 <= x <= 1e18 where x % 1e9 == 123456789", [1, 22], "plant it with --map"),
    ("0.0 <= x <= 1 / require gcd(x, 2) == 1", [2, 13], "a decimal cannot"),
    ("1 <= N <= 9, x in N", [1, 19], "no bag and no list"),
    ("let bag = {} / x in bag", [2, 1], "not empty"),
    ("let bag = {} / w = a / require 1 in bag or 1 / add w to bag", [4, 5], "another kind"),
    ("repeat 100: /  |x|, |y| <= 3 /  convex x, y", [3, 2], "have room for 12"),
    ("repeat 2: /  |x|, |y| <= 3 /  polygon x, y", [3, 2], "3 corners or more"),
    ("repeat 3: /  0 <= x <= y <= 3 /  convex x, y", [3, 2], "same bounds in every round"),
    ("repeat 3 to 9: /  0 <= x, y <= 3 /  convex x, y", [3, 2], "need a count"),
    ("repeat 3: /  1 <= u, v <= 3 /  path u -> v from 1 to v", [3, 24], "from round to round"),
    ("repeat 3: /  1 <= u, v <= 3 /  path u -> v from 1 to 4", [3, 2], "a path from 1 to 4"),
    ("# nothing", [1, 1], "describes no input"),
];

#[test]
fn a_mistake_is_told_with_its_place_and_its_fix() {
    for (text, place, phrase) in MISTAKES {
        let error = Format::parse("a.format", lines(text).as_bytes()).expect_err(text);
        assert!(
            [error.line, error.column] == *place && error.to_string().contains(phrase),
            "{error}"
        );
    }
    let error = Format::parse("a.format", b"1 <= size <= 9\n0 <= A[sise] <= 9\n").unwrap_err();
    let told = "a.format:2:8: unknown name `sise`\n 2 | 0 <= A[sise] <= 9\n   |        ^^^^\n   = help: did you mean `size`?";
    assert_eq!(error.to_string(), told);
}

#[test]
fn a_description_past_a_limit_is_refused() {
    let deep: String = (0..40).map(|depth| format!("{}repeat 1:\n", " ".repeat(depth))).collect();
    for (text, phrase) in [
        (deep, "16 deep"),
        ("repeat 1: ".repeat(5000), "16 deep"),
        (format!("1 <= N <= {}9", "(".repeat(9000)), "at most 100 parts"),
        (format!("1 <= N <= 9{}", "+1".repeat(9000)), "at most 100 parts"),
        (format!("S = {}a{}", "(".repeat(900), ")".repeat(900)), "no regular expression"),
        ("# x\n".repeat(20_000), "65,536 bytes"),
    ] {
        let error = Format::parse("a.format", text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(phrase) && error.len() < 400, "{error}");
    }
}

#[test]
fn open_repeats_that_may_be_empty_are_read_at_any_depth() {
    let deep: String =
        (0..12).map(|depth| format!("{}repeat 0 to 9:\n", " ".repeat(depth))).collect();
    let refusal = Format::parse("a.format", (deep + "            1").as_bytes())
        .map_or_else(|error| error.to_string(), |it| it.validate(b"1\n").unwrap_err().to_string());
    assert!(!refusal.contains("values"), "{refusal}");
}

#[test]
fn a_range_that_is_empty_for_some_values_steers_away_from_them() {
    let format = format("1 <= N <= 1000 / 900 <= K <= N / require K % 2 == 0");
    assert!((0..50).all(|seed| format.validate(format.generate(seed).unwrap().as_bytes()).is_ok()));
}

#[test]
fn a_condition_that_has_held_at_the_start_never_runs_dry() {
    let format = format("0 <= A[60] <= 1e9 / require (sum(A) + 99) % 1e9 < 200");
    let sums = (0..12).map(|seed| numbers(&format.generate(seed).unwrap()).iter().sum::<i64>());
    assert!(sums.into_iter().all(|sum| (sum + 99) % 1_000_000_000 < 200));
}

#[test]
fn an_impossible_line_of_a_large_input_is_named_by_a_draw() {
    let format = format("1 <= A[100000] <= 9 / 1 <= x <= 9 where x > x");
    assert_eq!(format.generate(1).map_err(|it| [it.line, it.column]), Err([2, 19]));
}

#[test]
fn a_line_that_the_bounds_rule_out_stops_a_draw_but_not_the_loading() {
    for (start, last) in [
        ("1 <= n <= 9 / require n > 7 / 1 <= A[30000] <= 9", "require sum(A) + n > 270009"),
        ("1 <= A[30000] <= 9", "require sum(A) == 270001"),
        ("S = [ab]{30000}", "require count(S, \"a\") > 30000"),
        ("repeat 30000: /  S = [ab]{5}", " sum count(S, \"a\") == 150001"),
    ] {
        let refusal = format(&format!("{start} / {last}")).generate(1).unwrap_err().to_string();
        assert!(refusal.contains(last) && refusal.contains("holds of no input"), "{refusal}");
    }
}

#[test]
fn an_unlikely_condition_on_a_large_input_is_not_taken_for_an_impossible_one() {
    for condition in [
        "require (A[1] + A[30000]) % 300 == 299",
        "require sum(A) % 2 == 0 and A[30000] != A[20]",
        "require sum(A) > 1e12 and sum(A) % 100 == 3",
    ] {
        let format = format(&format!("1 <= A[30000] <= 1e9 / {condition}"));
        format.validate(format.generate(1).expect(condition).as_bytes()).unwrap();
    }
}

#[test]
fn a_condition_that_chance_meets_now_and_then_never_stops_a_file_from_loading() {
    for product in [32, 90] {
        let format = format(&format!("1 <= a, b <= 300 / require a * b == {product}"));
        for seed in 0..20 {
            let drawn = numbers(&format.generate(seed).unwrap());
            assert_eq!(drawn[0] * drawn[1], product);
        }
    }
}

#[test]
fn a_condition_that_only_a_patient_trial_meets_loads() {
    let format = format("1 <= a, b <= 500 where a * b == 401 * 313");
    assert_eq!(numbers(&format.generate(0).unwrap()).iter().sum::<i64>(), 401 + 313);
}

#[test]
fn lists_use_up_a_cap_on_all_their_sums() {
    let format = format("repeat 3: /  1 <= A[40] <= 1e9 /  sum sum(A) <= 987654");
    let total = |seed| numbers(&format.generate(seed).unwrap()).iter().sum::<i64>();
    assert_eq!((0..20).map(total).max(), Some(987_654));
}

#[test]
fn a_vast_power_can_be_compared() {
    for rest in [
        "1 <= k <= min(2^n, 500)",
        "1 <= k <= min(500, 3 * 2^n - 16)",
        "1 <= k <= 500 where k <= 2^n",
        "1 <= k <= 500 where 2^n + 1 > k",
    ] {
        let format = format(&format!("3 <= n <= 2e5, {rest}"));
        let is_legal = |input: &str| format.validate(input.as_bytes()).is_ok();
        let verdicts =
            ["3 8", "3 9", "126 500", "127 500", "200000 500", "200000 501"].map(is_legal);
        assert_eq!(verdicts, [true, false, true, true, true, false], "{rest}");
    }
}

#[test]
fn a_large_input_is_read_though_none_can_be_drawn() {
    let (nines, word) = (["9"; 30_000].join(" "), "ab".repeat(15_000));
    for (text, input) in [
        ("1 <= A[30000] <= 9 / require sum(A)/2 == 135000", nines.clone()),
        ("S = [ab]{30000} / require count(S, \"ab\") > 14000", word),
        ("1 <= A[30000] <= 9 / 1 <= x <= 1e18 / require x == 123456789", nines + "\n123456789"),
    ] {
        assert_eq!(format(text).validate((input + "\n").as_bytes()), Ok(()), "{text}");
    }
}

#[test]
fn a_condition_that_wants_large_or_small_numbers_is_met_on_a_large_input() {
    for text in [
        "1 <= A[400000] <= 1e18 / require A[1] > 1e17",
        "1 <= A[30000] <= 9 / require max(A) == 2",
        "1 <= A[30000] <= 1e9 / require max(A) > 9 and max(A) < 99",
    ] {
        let format = format(text);
        format.validate(format.generate(1).expect(text).as_bytes()).unwrap();
    }
}

#[test]
fn many_inputs_hold_hundreds_of_queries_on_a_short_list() {
    let format = format("1 <= N, Q <= 3000 / 0 <= A[N] <= 9 / repeat Q: /  1 <= x <= N");
    let sizes = (0..400).map(|seed| numbers(&format.generate(seed).unwrap()));
    assert!(sizes.filter(|sizes| sizes[0] <= 41 && sizes[1] >= 300).count() >= 12);
}

/// The input in the report on a function that is wrong where `fails` holds.
pub(crate) fn shrunk(format: &Format, fails: impl Fn(&str) -> bool + Sync) -> String {
    let run = std::panic::AssertUnwindSafe(|| {
        assert_agree(
            format,
            Search::new(1, 3000),
            |_| false,
            &fails as &(dyn Fn(&str) -> bool + Sync),
        )
    });
    let report = *catch_unwind(run).unwrap_err().downcast::<String>().unwrap();
    report.split("\n\n").nth(1).unwrap().lines().skip(1).collect::<Vec<_>>().join(" / ")
}

#[test]
fn the_examples_shrink_to_their_smallest_inputs() {
    let example = |name: &str| {
        let path = format!("{}/examples/formats/{name}.format", env!("CARGO_MANIFEST_DIR"));
        Format::parse(&path, &fs::read(&path).unwrap()).unwrap()
    };
    assert_eq!(
        shrunk(&example("array"), |it| numbers(it)[1..].iter().sum::<i64>() >= 1 << 31),
        "3 / 147483648 1000000000 1000000000"
    );
    assert_eq!(
        shrunk(&example("string"), |it| it.lines().next().unwrap().contains("ba")),
        "ba / a"
    );
    assert_eq!(shrunk(&example("grid"), |it| it.contains("S.G")), "2 3 / ### / S.G");
    assert_eq!(
        shrunk(&example("queries"), |it| it.contains("pop\nmax 2")),
        "5 / push 0 / push 0 / push 0 / pop / max 2"
    );
    assert_eq!(
        shrunk(&example("cases"), |it| it
            .lines()
            .skip(1)
            .step_by(2)
            .filter(|it| it.starts_with("2 "))
            .count()
            > 1),
        "2 / 2 2 / 0 0 / 2 2 / 0 0"
    );
    assert_eq!(
        shrunk(&example("graph"), |it| numbers(it)[1] >= numbers(it)[0]),
        "3 3 / 1 2 1 / 1 3 1 / 2 3 1"
    );
}

#[test]
fn words_of_several_parts_have_styles_and_a_line_may_start_with_a_blank() {
    let draws = |text: &str, is_it: fn(&str) -> bool| {
        let format = format(text);
        (0..400).any(|seed| is_it(format.generate(seed).unwrap().trim_end()))
    };
    assert!(draws("X = [1-9][0-9]{40,60}", |word| word.bytes().all(|digit| digit == b'9')));
    assert!(draws("line S = [a ]{1,5}", |line| line.starts_with(' ')));
}

#[test]
fn each_form_shrinks_to_its_smallest_input() {
    let is_long = |input: &str| numbers(input).len() > 3;
    for (text, fails, smallest) in [
        ("1 <= N <= 99 / decreasing 1 <= A[N] <= 1e9", is_long as fn(&str) -> bool, "3 / 3 2 1"),
        (
            "1 <= N <= 99 / permutation P[N]",
            |it| numbers(it)[1..].windows(2).any(|it| it[0] > it[1] + 1),
            "3 / 2 3 1",
        ),
        (
            "1 <= N <= 99 / A[N] in {-7, 3, 900}",
            |it| numbers(it)[1..].iter().sum::<i64>() > 900,
            "2 / 3 900",
        ),
        (
            "1 <= H, W <= 50 / |A[H][W]| <= 99",
            |it| it.lines().skip(2).any(|row| row.contains('-')),
            "2 1 / 0 / -1",
        ),
        (
            "1 <= N, K <= 999 / 1 <= A[N] <= 9 / require sum(A) == K",
            |it| numbers(it)[1] > 19,
            "3 20 / 2 9 9",
        ),
        (
            "1 <= x <= 1e18",
            |it| numbers(it)[0] % 2 == 0 && numbers(it)[0] > 123_456_789,
            "123456790",
        ),
        (
            "1 <= x <= 1e18",
            |it| numbers(it)[0] % 2 == 1 && numbers(it)[0] > 123_456_789,
            "123456791",
        ),
        ("1 <= a, b, c <= 60", |it| numbers(it).iter().product::<i64>() == 360, "1 6 60"),
        ("prime 2 <= P <= 1e18", |it| numbers(it)[0] > 1000, "1009"),
        ("1 <= N <= 99 / balanced S = [()]{2*N}", |it| it.contains(")(("), "3 / ()(())"),
        ("1 <= X <= 10^100", |it| it.trim().len() > 21, "1000000000000000000000"),
    ] {
        assert_eq!(shrunk(&format(text), fails), smallest, "{text}");
    }
}

#[test]
fn a_long_list_of_a_fixed_length_can_be_in_order() {
    for order in ["increasing", "decreasing"] {
        let format = format(&format!("{order} 1 <= A[30000] <= 1e9"));
        assert_eq!(format.validate(format.generate(1).unwrap().as_bytes()), Ok(()));
    }
}

#[test]
fn a_seed_draws_the_same_input_whatever_ends_the_lines() {
    let text = "1 <= Q <= 9\nrepeat Q:\n either:\n  1\n or:\n  2\n or:\n  3\n";
    let drawn = |end: &str| {
        let format = Format::parse("a.format", text.replace('\n', end).as_bytes()).unwrap();
        Vec::from_iter((0..20).map(|seed| format.generate(seed).unwrap()))
    };
    assert!(drawn("\r\n") == drawn("\n") && drawn("\r") == drawn("\n"));
}
