//! What `init` makes of sentences and layouts. In these tables ` / ` ends a line.

use serde_json::Value;

use crate::sandbox::Sandbox;

fn lines(text: &str) -> String {
    text.replace(" / ", "\n")
}

/// The draft of a statement, and its description without settings and `todo` lines.
#[track_caller]
fn drafted(statement: &str, sample: &str) -> (Value, String) {
    let fence =
        if sample.is_empty() { String::new() } else { format!("\n\n```input1\n{sample}\n```") };
    let sandbox = Sandbox::new();
    let ran = sandbox
        .write("a.md", lines(&(statement.to_owned() + &fence)))
        .run("deckcheck init a.md --json");
    let draft = ran.objects().pop().unwrap_or_else(|| panic!("{statement}: {ran:?}"));
    ran.status(i32::from(draft["todos"] != Value::Array(Vec::new())));
    let text = sandbox.read("a.format");
    let body = text.rsplit("---\n").next().unwrap().lines().filter(|it| !it.starts_with("todo"));
    (draft, body.map(|it| it.replace("    ", ">")).collect::<Vec<_>>().join(" / "))
}

fn with_a_block(constraints: &str, rows: &str) -> String {
    format!(
        "## Constraints / - {} /  / ## Input / ``` / {rows} / ```",
        constraints.replace(" | ", "\n- ")
    )
}

/// Constraints, a layout, a sample, and the draft.
const BLOCKS: &[[&str; 4]] = &[
    [r"$1 \le K \le N \le 200\,000$", "N K", "3 2", "1 <= N <= 200000, 1 <= K <= N"],
    [
        r"$0 < A < B \leq 10^{18}$, $|C| < 2^{30}$",
        "A B C",
        "1 2 -3",
        "0 < A < B <= 1e18, -2^30 < C < 2^30",
    ],
    [
        r"$1 \le H, W$ | $HW \le 10^6$ | $W$ is even.",
        "H W",
        "1 2",
        "1 <= H <= 1e6, 1 <= W <= 1e6 / H where W % 2 == 0",
    ],
    [
        r"$1 \le N \le 9$ | $0 \le M \le \min(20, \frac{N(N-1)}{2})$",
        "N M",
        "1 0",
        "1 <= N <= 9, 0 <= M <= min(20, N * (N - 1) / 2)",
    ],
    [
        r"$1 \le N \le 9$ | $(P_1, \dots, P_N)$ is a permutation of $(1, 2, \dots, N)$. | $P_i \neq i$",
        r"N / P_1 P_2 \ldots P_N",
        "2 / 2 1",
        "1 <= N <= 9 / permutation P[N] where P[i] != i",
    ],
    [
        r"$2 \le N \le 9$ | $1 \le P_i < i$ $(2 \le i \le N)$",
        "N / P_2 ... P_N",
        "2 / 1",
        "2 <= N <= 9 / 1 <= P[2..N] < i",
    ],
    [
        r"$1 \le N \le 9$ | $1 = A_1 < \dots < A_N \le 99$",
        r"N / A_1 \dots A_N",
        "2 / 1 5",
        "1 <= N <= 9 / increasing 1 <= A[N] <= 99 where i != 1 or A[i] == 1",
    ],
    [
        r"$1 \le N \le 9$ | $0 \le x_i, y_i \le 9$ | $(x_i, y_i) \ne (x_j, y_j)$ if $i \ne j$.",
        r"N / x_1 y_1 / \vdots / x_N y_N",
        "1 / 0 0",
        "1 <= N <= 9 / repeat N: / >0 <= x, y <= 9 / >distinct x, y",
    ],
    [
        r"$0 \le x_i, y_i \le 9$ | $(x_1, y_1) \ne (x_2, y_2)$",
        "x_1 y_1 / x_2 y_2",
        "0 0 / 0 1",
        "0 <= x1, y1 <= 9 / 0 <= x2, y2 <= 9 where x1 != x2 or y1 != y2",
    ],
    [
        r"$1 \le H, W \le 9$ | $C_{i,j}$ is `.`, `S` or `#`. | There is exactly one `S`. | $C_{1,1}$ is `.`.",
        r"H W / C_{11}\ldots C_{1W} / : / C_{H1}\ldots C_{HW}",
        "1 2 / .S",
        r#"1 <= H, W <= 9 / grid C[H][W] = [#.S] / require count(C, "S") == 1 / require C[1][1] == ".""#,
    ],
    [
        r"$1 \le N \le 9$ | $S_i$ is a string of length $3$ consisting of `a` and `b`. | $S_i$ contains at least one `a`.",
        "N / S_1 / : / S_N",
        "1 / abb",
        r#"1 <= N <= 9 / repeat N: / >S = [ab]{3} / >require count(S, "a") >= 1"#,
    ],
    [
        r"$1 \le N \le 9$ | $A_{i,j} \in \{0, 1\}$",
        r"N / A_{1,1} \dots A_{1,N} / : / A_{N,1} \dots A_{N,N}",
        "2 / 0 1 / 1 1",
        "1 <= N <= 9 / A[N][N] in {0, 1}",
    ],
    [
        r"$1 \le N \le 9$ | $A_{i,j} \in \{0, 1\}$",
        r"N / A_{1,1} \dots A_{1,N} / : / A_{N,1} \dots A_{N,N}",
        "2 / 01 / 11",
        "1 <= N <= 9 / grid A[N][N] = [01]",
    ],
    [
        r"$1 \le N \le 9$ | $x$ is $1$, $2$ or $5$. | $x \le N$",
        "N x",
        "2 2",
        "1 <= N <= 9, x in {1, 2, 5} where x <= N",
    ],
    [
        r"$S$ is `YES` or `N+`. | $1 \le |T| \le 9$ | $T$ consists of digits and `?`.",
        "S T",
        "N+ 1?",
        r"S = (YES|N\+), T = [0-9?]{1,9}",
    ],
    [
        r"$1 \le N, K_i \le 9$ | $1 \le A_{i,j} \le N$ | $\sum_{i=1}^N K_i \le 20$",
        r"N / K_1 A_{1,1} \dots A_{1,K_1} / : / K_N A_{N,1} \dots A_{N,K_N}",
        "1 / 2 1 1",
        "1 <= N <= 9 / repeat N: / >1 <= K <= 9, 1 <= A[K] <= N / >sum K <= 20",
    ],
    [
        r"$2 \le N, M \le 9$ | $1 \le u_i < v_i \le N$ | The given graph is simple and connected.",
        "N M / u_1 v_1 / : / u_M v_M",
        "3 2 / 1 2 / 2 3",
        "2 <= N, M <= 9 / repeat M: / >1 <= u < v <= N / >simple u, v / >connected u, v",
    ],
    [
        r"$1 \le N, Q \le 9$ | $1 \le l \le r \le N$ | $P$ is a prime. | $2 \le P \le 97$",
        r"N Q P / \mathrm{query}_1 / : / \mathrm{query}_Q / ``` / Each is one of these: / ``` / 1 l r / ``` / ``` / 2",
        "1 2 2 / 2 / 1 1 1",
        "1 <= N, Q <= 9, prime 2 <= P <= 97 / repeat Q: / >either: / >>1, 1 <= l <= r <= N / >or: / >>2",
    ],
    [
        r"$1 \le T, N \le 9$ | The sum of $N$ over all test cases is at most $30$.",
        r"T / \text{case}_1 / : / \text{case}_T / ``` / ``` / N",
        "1 / 1",
        "1 <= T <= 9 / repeat T: / >1 <= N <= 9 / >sum N <= 30",
    ],
    [r"$2 \le H \cdot W \le 99$", "H W", "1 2", "1 <= H <= 99, 1 <= W <= 99 / H where 2 <= H * W"],
    [
        r"$1 \le N, K \le 9$ | $K$ is a divisor of $N$.",
        "N K",
        "4 2",
        "1 <= N, K <= 9 where N % K == 0",
    ],
    [r"$1 \le X \le 9$ or $X = -1$", "X", "-1", "-1 <= X <= 9 where X == -1 or 1 <= X"],
    [r"$0 \le |X| \le 9$ | $X$ is an integer.", "X", "3", "-9 <= X <= 9"],
];

/// A story, the sentences on the input, a sample, and the draft.
const PROSE: &[[&str; 4]] = &[
    [
        "",
        r"Two integers $n$ and $p$ ($1 \le n, p \le 9$, $p$ is a prime number, $p$ divides $n$). Here $n$ means the number of days.",
        "4 2",
        "1 <= n <= 9, prime 1 <= p <= 9 where n % p == 0",
    ],
    ["", "One integer $n$ ($1 \\le n \\le 9$) — the age of Zoe\u{308}.", "1", "1 <= n <= 9"],
    [
        "",
        r"Each test consists of several test cases. The first line holds an integer $t$ ($1 \le t \le 9$) — the number of test cases. The first line of each test case has an odd integer $n$ ($1 \le n \le 99$). The second line has a binary string $s$ of length $n$. The sum of $n^2$ over all test cases does not exceed $10^4$.",
        "1 / 1 / 0",
        "1 <= t <= 9 / repeat t: / >1 <= n <= 99 where n % 2 == 1 / >sum n^2 <= 1e4 / >s = [01]{n}",
    ],
    [
        "You are given a tree.",
        r"The first line has one integer $n$ ($2 \le n \le 9$). Then $n-1$ lines follow. Each of them has two integers $u$ and $v$ ($1 \le u, v \le n$, $u \ne v$).",
        "2 / 1 2",
        "2 <= n <= 9 / repeat n - 1: / >1 <= u, v <= n / >tree u, v",
    ],
    [
        "All flights are one-way.",
        r"The first line has two integers $n$ ($2 \le n \le 9$) and $m$ ($1 \le m \le 9$). The next $m$ lines each contain two integers $a_i$, $b_i$ ($1 \le a_i, b_i \le n$). The graph has no self-loops or multiple edges. City $n$ is reachable from city $1$.",
        "2 1 / 1 2",
        "2 <= n <= 9, 1 <= m <= 9 / repeat m: / >1 <= a != b <= n / >distinct a, b / >path a -> b from 1 to n",
    ],
    [
        "",
        r"The first line has an integer $n$ ($3 \le n \le 9$). Each of the next $n$ lines has two integers $x$ and $y$ ($|x|, |y| \le 99$). The points form a convex polygon in counterclockwise order.",
        "3 / 0 0 / 1 0 / 0 1",
        "3 <= n <= 9 / repeat n: / >-99 <= x, y <= 99 / >convex x, y",
    ],
    [
        "You are given a permutation.",
        r"The first line has an integer $n$: its size. The next line has $n$ integers $p_1, \dots, p_n$. /  / ## Constraints / - $1 \le n \le 9$",
        "2 / 2 1",
        "1 <= n <= 9 / permutation p[n]",
    ],
    [
        "",
        r"The only line has a string of length $n$ that consists of characters a–z. /  / ## Constraints / - $2 \le n \le 10^6$",
        "ab",
        "s = [a-z]{2,1e6}",
    ],
    [
        "",
        r#"The first line has two integers $n$ and $q$ ($1 \le n, q \le 9$). Then there are $n$ lines of $n$ characters: `.` is a floor and `*` is a trap. Finally, there are $q$ lines. Each line is either "1 $k$" or "2 $k$ $x$". /  / ## Constraints / - $1 \le k, x \le n$"#,
        "1 1 / * / 1 1",
        "1 <= n, q <= 9 / grid s[n][n] = [*.] / repeat q: / >either: / >>1, 1 <= k <= n / >or: / >>2, 1 <= k, x <= n",
    ],
    [
        "",
        r"第一行包含两个整数 $n,m$，表示点数和边数。 /  / 接下来 $m$ 行，每行两个正整数 $u,v$。 /  / ## 提示 / 对于 $30\%$ 的数据，$n \le 3$。 /  / 对于 $100\%$ 的数据，$1 \le n,m \le 10^5$，$u,v \le n$。",
        "1 1 / 1 1",
        "1 <= n, m <= 1e5 / repeat m: / >1 <= u, v <= n",
    ],
    [
        "",
        r"The first line has the number of test cases $t$ ($1 \le t \le 9$). Each test case begins with two integers $n$ and $k$ ($1 \le k \le n \le 9$). The next line has $k$ integers $a_1, \dots, a_k$ ($1 \le a_i \le n$, $\sum a_i = n$), where $a_i$ is the mass of the $i$-th slice. It is guaranteed that $a$ is sorted.",
        "1 / 3 2 / 1 2",
        "1 <= t <= 9 / repeat t: / >1 <= n <= 9, 1 <= k <= n / >nondecreasing 1 <= a[k] <= n / >require sum(a) == n",
    ],
    [
        "",
        r"The first line has an integer $n$ ($1 \le n \le 9$). The next line has a string $s$ of length $n$ — the grades, `A` to `F`. The last line has $n$ integers $p_i$ ($1 \le p_i \le n$) — the seats, which form a permutation.",
        "2 / AF / 2 1",
        "1 <= n <= 9 / s = [A-F]{n} / permutation p[n]",
    ],
    [
        "",
        r"The first line has the number of test cases $t$ ($1 \le t \le 9$). Each test case is one line with an even integer $n$ and two integers $q$ and $d$ ($d \in \{1, 2\}, 2 \le n, q \le 9$, $n$ is even). The total $n$ in all tests is at most $20$. The same is guaranteed for $q$.",
        "1 / 2 3 1",
        "1 <= t <= 9 / repeat t: / >2 <= n <= 9 where n % 2 == 0, 2 <= q <= 9, d in {1, 2} / >sum n <= 20 / >sum q <= 20",
    ],
    [
        "",
        r"The only line has a string $s$ that consists of digits from $1$ to $7$. Its length is from $2$ to $5$.",
        "12",
        "s = [1-7]{2,5}",
    ],
    [
        "",
        r"The first line has an integer $q$ ($1 \le q \le 9$), i. e. the size. The next line has $q$ characters, each of which is either `x` or `o`. The next $q$ lines contain queries. Each query has an integer $d$ ($d = 1$ or $d = -1$).",
        "1 / x / -1",
        "1 <= q <= 9 / s = [ox]{q} / repeat q: / >d in {1, -1}",
    ],
];

fn in_prose(story: &str, input: &str) -> String {
    format!("{story} /  / ## Input / {input}")
}

#[test]
fn what_is_understood_gives_a_complete_draft() {
    let blocks = BLOCKS.iter().map(|it| (with_a_block(it[0], it[1]), it));
    for (statement, [.., sample, right]) in
        blocks.chain(PROSE.iter().map(|it| (in_prose(it[0], it[1]), it)))
    {
        let (draft, description) = drafted(&statement, sample);
        assert_eq!(
            (&*description, &draft["status"]),
            (*right, &"complete".into()),
            "{}",
            draft["todos"]
        );
    }
}

/// Each of these narrows `N / A_1 … A_N` in a way that is easily misread, and the sample keeps it.
const NOT_UNDERSTOOD: &[&str] = &[
    r"The sequence has a majority.",
    r"$A_i \le 5$ $(1 \le i \le N - 1)$",
    r"$A_i \le 5$ for $i = 1, 3, \dots, N$",
    r"$A_i \le A_j$",
    r"$A_a \le A_b$",
    r"$A_a + A_b \le 9$",
    r"$A_i < A_j$ if $i < j$",
    r"If $N = 2$, then $A_i \le 5$.",
    r"$A_i < \frac{9}{N}$",
    r"$A_i \le 5$ or $N$ is even.",
    r"$A_i$ is not prime or even.",
    r"$A_2, \dots, A_N$ are distinct.",
    r"$A_i \le K$",
    r"$A_i = 4$ or $1 \le A_i \le 2$",
    r"$N = -1$ or $1 \le A_i \le 5$",
    r"$N \le 32,767$",
    r"$A_i$ is a multiple of $1$ (unless it is large).",
];

#[test]
fn what_is_not_understood_is_quoted() {
    for sentence in NOT_UNDERSTOOD {
        let constraints = format!(r"$1 \le N, A_i \le 99$ | {sentence}");
        let (draft, _) = drafted(&with_a_block(&constraints, r"N / A_1 \dots A_N"), "2 / 1 4");
        assert_eq!(
            draft["todos"].as_array().unwrap().len(),
            1,
            "{sentence}: {}",
            draft["description"]
        );
    }
}

#[test]
fn nothing_that_limits_an_input_passes_unseen() {
    const LIST: &str = r"The first line has an integer $n$ ($2 \le n \le 9$). The next line has";
    const EDGES: &str = r"The first line has two integers $n$ and $m$ ($2 \le n, m \le 9$). Each of the next $m$ lines has two integers $u$ and $v$ ($1 \le u, v \le n$).";
    let list = |rest: &str| format!(r"{LIST} $n$ integers $a_i$ ($1 \le a_i \le 99${rest}");
    for (story, input, sample, quoted) in [
        (
            "It is guaranteed that Ann can win.",
            list(")."),
            "",
            "It is guaranteed that Ann can win.",
        ),
        ("", list(") — heights, of which no two are equal."), "", "no two are equal"),
        ("", list(" except for the first)."), "", "except for the first"),
        ("", list("), the different heights to try."), "", "different heights"),
        ("", list(") in increasing order of luck."), "", "of luck"),
        ("", list(") — heights, each a power of two."), "", "power of two"),
        ("", list(") — the squares of some positive integers."), "", "of some"),
        ("", list("). The same is guaranteed for $n$."), "", "The same"),
        ("", format!("{LIST} $n$ digits, each $1$ for a win and $0$ otherwise."), "", "otherwise"),
        (
            "",
            r"Two integers $a$ and $b$ ($1 \le a, b \le 500$). $ab = 125513$".into(),
            "",
            "125513",
        ),
        ("", list(") — heights, each appearing twice."), "", "twice"),
        ("", list(r", $2 \mid a_i$)."), "", "2|a_i"),
        ("", list(r"). $a_1 \equiv a_n \pmod 2$."), "", "a_1≡a_n (mod 2)"),
        ("", list(r") — heights, $a_1 \perp a_n$."), "", "perp"),
        ("", list(") — heights, or $0$ for a hole."), "", "for a hole"),
        ("", list(") — heights, with an equal number of each."), "", "equal number"),
        ("", list(") — heights, which add up to $n$."), "", "add up"),
        ("", list(") with total $50$."), "", "total 50"),
        ("", list("). It means that $a_1$ is the largest."), "", "It means"),
        ("", list(") followed by $0$."), "", "followed by 0"),
        ("", list(", $a_i$ is lucky)."), "", "lucky"),
        ("", list("). It is guaranteed that $a_1$ is the number of ones."), "", "of ones"),
        ("", list(").").replace("integers $a_i$", "composite integers $a_i$"), "", "composite"),
        (
            "Take a string $s$.",
            r"One line has $s$ ($1 \le |s| \le 9$), a number.".into(),
            "5",
            "letters of s",
        ),
        (
            "",
            r"One line has $s$ ($1 \le |s| \le 9$).".into(),
            "5",
            "letters of s: One line has s (1 ≤ |s|",
        ),
        (
            "",
            format!(r"{LIST} an integer $k$ ($1 \le k \le 9$). $k + n = 2 \cdot k + 9$"),
            "",
            "k+n",
        ),
        ("No three of the trees lie on one line.", list(")."), "", "No three"),
        ("No two walls have a common point.", list(")."), "", "No two"),
        ("You are given a sorted array.", list(")."), "", "a sorted array"),
        ("You are given an array $a$ such that $a_1 + a_2 < 9$.", list(")."), "", "a_1+a_2 < 9"),
        ("", list(")."), "2 / 1 100", "Sample 1 does not fit: line 2, column 3"),
        ("", list(")."), "2 / 1 / 2", "Sample 1 fits only with `lines free`"),
        (
            "",
            format!("{LIST} $n$ integers $a_i$."),
            "",
            "Give the bounds of a: The next line has n",
        ),
        ("", format!("{LIST} a string $s$ of length $n$."), "", "Give the letters of s"),
        ("", format!(r"{LIST} $n-1$ integers $p_i$ ($1 \le p_i \le n$)."), "", "n-1 integers"),
        ("", EDGES.replace("$m$ lines", "$n-1$ lines"), "", "n-1 lines"),
        ("It is assumed that $n$ is a square.", list(")."), "", "is a square"),
        ("**本题保证有解。**", list(")."), "", "保证有解"),
        ("他有一个排列。", list(")."), "", "排列"),
        ("给定一张连通图。", EDGES.to_owned(), "", "连通图"),
        ("", format!(r"{LIST} $n$ integers $a_0, \dots, a_n$ ($1 \le a_i \le 9$)."), "", "a_0"),
        ("", "The only line is a time of the form `PM 9`.".into(), "", "PM 9"),
        (
            "",
            format!(
                r"{LIST} $n$ integers $a_i$. The next $n$ lines each have $n$ integers $b_{{i,j}}$ ($1 \le a_i, b_{{i,j}} \le 9$). $b_{{i,j}} \le b_{{k,j}}$"
            ),
            "",
            "b_k_j",
        ),
        ("The roads were laid without cycles.", EDGES.to_owned(), "", "without cycles"),
        ("The roads are one-way.", format!("{EDGES} The graph is connected."), "", "is connected"),
        (
            "",
            format!("{EDGES} There is at most one edge between two nodes."),
            "",
            "at most one edge",
        ),
        (
            "",
            r"Two integers $a$ and $b$ ($1 \le a, b \le 10^9$, $a \cdot b = 10^9 + 7 + a$).".into(),
            "",
            "1e9+7+a",
        ),
    ] {
        let (draft, _) = drafted(&in_prose(story, &input), sample);
        assert!(draft["todos"].to_string().contains(quoted), "{input}: {}", draft["description"]);
    }
}

#[test]
fn the_judge_s_rules_become_settings() {
    for (story, output, settings) in [
        (
            "time limit per test: 500 ms /  / Memory Limit: 65536/32768 K",
            "",
            r#"{"time-limit":0.5,"memory-limit":32}"#,
        ),
        ("input /  / cut.in /  / output /  / standard output", "", r#"{"input-file":"cut.in"}"#),
        ("Input file: ../../x.in /  / Time limit: 99999 s", "", "{}"),
        ("", "If there are several answers, print any of them.", r#"{"needs":"checker"}"#),
        ("", "If there are several answers, print the least.", "{}"),
        ("", "Print YES or NO, in any case.", r#"{"ignore-case":true}"#),
        ("", "Its absolute or relative error may be $10^{-6}$.", r#"{"tolerance":1e-6}"#),
        ("", "Its absolute error may be $10^{-4}$.", r#"{"absolute-tolerance":0.0001}"#),
        ("This is an interactive problem.", "", r#"{"needs":"interactor"}"#),
    ] {
        let input = format!(r"One integer $n$ ($1 \le n \le 9$). /  / ## Output / {output}");
        let (draft, _) = drafted(&in_prose(story, &input), "");
        assert_eq!(draft["settings"].to_string(), settings);
        assert_eq!(
            draft["status"] == "open",
            settings.contains("interactor"),
            "{}",
            draft["todos"]
        );
    }
}

#[test]
fn a_power_that_copying_has_flattened_is_decided_by_a_sample_or_open() {
    let pasted = "Input / The first line contains an integer n /  (1≤n≤2⋅105 / ). The second line contains n /  integers a1,a2,…,an /  (1≤ai≤109 / ). / Example / Input / Copy / 1 / ";
    let (draft, description) = drafted(&format!("{pasted}110"), "");
    assert_eq!(
        (&*description, &draft["status"]),
        ("1 <= n <= 2e5 / 1 <= a[n] <= 1e9", &"complete".into())
    );
    let (draft, _) = drafted(&format!("{pasted}109"), "");
    assert!(draft["todos"][0].as_str().unwrap().starts_with("Is 109 really 10^9? The second line"));
}

#[test]
fn samples_alone_give_a_layout() {
    for (samples, layout) in [
        (&["3 7 / 1 2 3", "1 7 / 5"][..], "1 <= N <= 1e5, 1 <= M <= 1e9 / 1 <= A[N] <= 1e9"),
        (&["3 / 1 -2 / 2 3"], "1 <= N <= 1e5 / repeat N - 1: / >-1e9 <= a, b <= 1e9"),
        (
            &["2 / 2 / 4 4 / 3 / 5 5 5"],
            "1 <= T <= 1e5 / repeat T: / >1 <= N <= 1e5 / >1 <= A[N] <= 1e9",
        ),
        (&["2 3 / ab / ba"], "1 <= N <= 1e5, 1 <= M <= 1e9 / repeat N: / >S = [a-z]{1,1e5}"),
        (&["4 / ab cd ef g", "2 / a b"], "1 <= N <= 1e5 / repeat N: S = [a-z]{1,1e5}"),
        (&["007", "12"], "S = [0-9]{1,1e5}"),
        (&["1000000000000000001"], "S = [0-9]{1,1e5}"),
        (&["+", "1"], "S = [+0-9]{1,1e5}"),
    ] {
        let tests = Vec::from_iter(
            samples.iter().map(|it| serde_json::json!({"input": lines(it), "output": "1"})),
        );
        let (draft, description) =
            drafted(&serde_json::json!({"tests": tests, "timeLimit": 1500}).to_string(), "");
        assert_eq!(description, layout);
        assert!(!draft["todos"].to_string().contains("Sample"), "{}", draft["todos"]);
        assert_eq!(
            (&draft["status"], &draft["settings"]["time-limit"]),
            (&"open".into(), &1.5.into())
        );
    }
}
