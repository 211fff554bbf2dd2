//! The phrases of statements, and what each means. To teach `init` one more, add a row.
//!
//! A sentence is read from left to right, each time by the longest phrase that fits. A phrase is a
//! regular expression in which case is ignored, a blank is optional, and brackets only group.
//! `{name}` stands for one of the [`PARTS`]. In capitals it is also handed to the phrase's acts,
//! which take these pieces in order.

use self::Act::*;
use super::claims::Trait::{self, *};
use crate::describe::Trend::{Distinct, Falling, Rising};

#[derive(Clone, Debug)]
pub(crate) enum Act {
    /// What follows is on a new line; on so many; or on each of those.
    Line,
    Lines,
    EachLine,
    /// All further lines come once for each test case. It takes their count, if that is said.
    Cases,
    /// Something of this kind comes next. It takes a count and adjectives.
    Noun(Kind),
    /// New fields, or else the subject of what follows.
    Names,
    /// One of several forms that a line may have.
    Form,
    /// The subject becomes this formula of itself, in which it is `@`.
    About(&'static str),
    /// This formula holds. `@` is the subject, and each `#` takes a piece.
    Says(&'static str),
    Is(Trait),
    Length,
    /// The subject is spelled with these letters; may hold them; or is one of these values.
    Letters,
    MayHold,
    Among,
    /// It takes a count and letters, each of which occurs so often, by this sign.
    Holds(char),
    /// The last cap on a sum holds for the sum of the subject too.
    Likewise,
    /// Whether a sum is over the whole file.
    IsOverAll(bool),
    /// Something must be said of the subject before the sentence ends.
    Promise,
    /// The rest only says what things stand for, unless it has one of the [`ALARMS`].
    Gloss,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Number,
    List,
    Word,
}

/// A part may use those after it.
pub(crate) const PARTS: &[(&str, &str)] = &[
    (
        "class",
        "(digits from \\$\\d\\$ to \\$\\d\\$|{kind} ({letters})? (from|\\(|:)? {quotes} \\)?|{kind}|{quotes}|({letters} )?\\$\\d\\$('s)? (and|or) \\$\\d\\$('s)?)( (, |and/or|,? and|,? or) (an? )?({kind}|{quotes}))*",
    ),
    (
        "kind",
        "(((english|latin) )?((lower|upper)-? case|small|capital)( (and|or|and/or) (lower|upper)-? case)? (english|latin)? {letters} (of the (english|latin) alphabet)?|(english|latin) {letters}|(decimal )?digits?|bits?|question marks?|zeroe?s and ones|小写(英文)?字母|大写(英文)?字母)",
    ),
    (
        "quotes",
        "(({letters} (from )?)?{letter}( (,? (and/or|and|or)|,|和|或|-|–|to|through|,? … ,? (and|or)?) (an? )?{letter})*)",
    ),
    (
        "letter",
        "((a dot|an asterisk)? `[^`\\s]+`( \\([a-z ]+\\))?|{word}{1,2}\\({q}\\)|\\$[a-z]-[a-z]\\$)",
    ),
    ("letters", "(letters?|characters?|alphabets?|symbols?)"),
    ("values", "({value}( (,? or|,) ({v} =)? {value})*)"),
    ("value", "(`[^`\\s]+`( \\([a-z ]+\\))?|\\$-?\\d+(,-?\\d+)*\\$)"),
    ("names", "({v}( (,? and|,|和|与|,? … ,?)? {v})*)"),
    ("adjectives", "(({adjective},? )*)"),
    (
        "adjective",
        "(positive|non-? negative|(pairwise )?distinct|different|unique|odd|even|prime|natural|initial|original|spaced|(space|blank)[- ]separated|single|non-? empty|binary|bit|integer|正|非负|(用|以)?空格(隔开|分隔)的|互不相同的)",
    ),
    (
        "n",
        "({v}|a pair of|(an?|one|only one)( single)?\\b|single|(two|three|four|five|six|seven|eight|nine|ten)\\b|[一两二三四五六七八九])",
    ),
    (
        "nth",
        "(first|second|third|fourth|fifth|sixth|last|final|next|following|only|single|first \\(?and (the )?only\\)?)",
    ),
    ("ith", "(\\$[ijk]\\$ ['-]? th|i['-]?th)"),
    (
        "of_case",
        "((of|in|for) (the )?(description of )?(the|each|every|a|one)? ({case}|input( data| file)?|test))",
    ),
    (
        "case",
        "((input )?test ?-? cases?|tests?|cases?|sets? of (input|test) data|(input )?data sets?)",
    ),
    (
        "has",
        "(contains?|containing|has|have|having|consist(s|ing)? (only )?of|holds?|composed of|comprising( only)? of|包含|包括|有)",
    ),
    ("is", "((is|are) guaranteed to be|is|are|be|will be)"),
    (
        "at_most",
        "(at most|up to|(no|not) (more|greater|larger|longer) than|(does|do|will|wo) ?(not|n't) exceed|not exceeding|less than or equal to|不超过|不大于)",
    ),
    (
        "edge",
        "(edge|road|flight|corridor|connection|friendship|teleporter|tunnel|bridge|route|link|street|slope|passage|railroad)s?",
    ),
    (
        "vertex",
        "(vertex|vertices|nodes?|city|cities|towns?|rooms?|islands?|computers?|points?|cells?|pupils?|planets?|spaces?|one)",
    ),
    ("given", "(given|there is|has|have|consider)( is| are)? (an?|two|{v}) {word}{0,3}"),
    ("indices", "\\$(\\d+[≤<])?[ijk](,[ijk])?[≤<=∈≠][^$]*\\$"),
    ("form", "`(\\w+|[-+?!])(\\s\\w+(\\[i\\])?)+`"),
    ("word", "([a-zäö'-]+ )"),
    ("loops", "(self-? )?loops?"),
    ("repeats", "(multi-?|multiple|parallel|double|duplicate) edges"),
    ("range", "({q}( (to|through|–) {q})?)"),
    ("q", "`[^`]+`"),
    ("r", "\\$[^$]*[≤≥<>=≠∈][^$]*\\$"),
    ("v", "\\$[^$≤≥<>=≠∈]+\\$"),
];

/// Where things stand.
pub(crate) const LAYOUT: &[(&str, &[Act])] = &[
    (
        "the (first|only|first and only) line of each test ?case|for each test ?case,? (the )?first line|each test ?case {has}",
        &[Cases, Line],
    ),
    (
        "(on|in)? (the )?{nth} (input )?(line|row|one) {of_case}?|(the )?input (file )?{has}|(there is |in )?(a|(only )?one|(a|one) single) line {of_case}?",
        &[Line],
    ),
    (
        "(each|every|the|a)( of the)? (description of each )?{case}( description| of (the )?input( data)?)? ({has}|(begins|starts) with|is (given (on|in) )?(one|a single) line|{is} (described|specified|given) by)|(the|each) description( of each {case})? {has}|(then|after (this|that)|finally|next),? (there {is}|comes?)",
        &[Line],
    ),
    ("(输入(文件|数据)?的?)? (第[一二三四五]行|(共|仅|只有|接下来|最后)?的?一行)", &[Line]),
    (
        "(in )?(each|(the )?{ith}) (line )?of (the )?((next|following|last) )+{N} (lines|rows) {of_case}?",
        &[Lines],
    ),
    (
        "(in |for )?(the )?((next|following|last) )*(are )?{N} (more )?(lines|rows) {of_case}? (follow|each)?",
        &[Lines],
    ),
    ("(接下来|以下|随后|然后|下面)?的?(有|共)? {N} 行", &[Lines]),
    (
        "(in|on|the format of)? (each|every|(the )?{ith}) (such )?(lines?|row)|(each|the {ith}) (query|operation) {has}|(each|the {ith})? \\w+ {v}? is (denoted|described) by|(in )?line (number )?\\$i\\$|每行|第 \\$i\\$ 行",
        &[EachLine],
    ),
    (
        "{N}? {ADJECTIVES} (integers?|numbers?|values?|elements?|integer numbers?)",
        &[Noun(Kind::Number)],
    ),
    ("{N} 个 {ADJECTIVES} (整数|数字?)", &[Noun(Kind::Number)]),
    ("{N}? {ADJECTIVES} (arrays?|sequences?|lists?)", &[Noun(Kind::List)]),
    ("{N}? {ADJECTIVES} permutation", &[Noun(Kind::List), Is(Permutation)]),
    ("(—|:)? {N}? 个? {ADJECTIVES} (strings?|words?|patterns?|字符串)", &[Noun(Kind::Word)]),
    ("{N} {letters}", &[Length, Is(Word)]),
    ("(that|which) describe the (patterns|strings|words)", &[Noun(Kind::Word)]),
    ("{N} -? {letters} string", &[Length, Is(Word)]),
    ("{N} ({letters},? each of which is (either )?)?{CLASS}", &[Length, Letters]),
    ("{NAMES}", &[Names]),
];

/// What holds of things.
pub(crate) const FACTS: &[(&str, &[Act])] = &[
    (
        "it('s| is) (also )?(guaranteed|assumed):?|you (can|may) (also )?assume|satisfying|such that",
        &[Promise],
    ),
    ("{R}", &[Says("#")]),
    ("(either )?{R} or {R}", &[Says("#∨#")]),
    ("{R} or {V}", &[Says("#,#")]),
    ("(if|when|for|where) (all|each|every|any)? {INDICES}", &[Says("#")]),
    ("(the )?lengths? of (the )?(strings? )?{NAMES}", &[Names, About("len(@)")]),
    (
        "(the )?((total )?sum|total) (of )?(all )?(the )?(values? )?(of )?(the array )?{NAMES}( values)?",
        &[Names, About("sum(@)")],
    ),
    (
        "(the )?(total length|sum of (the )?(string )?lengths)( of (all )?(the |these |those )?(given )?(strings?|lines|words|patterns)? {NAMES}?)?",
        &[Names, About("sum(len(@))")],
    ),
    (
        "(each|every|the {ith}) {letters} (of|in) (the )?(string )?{NAMES}",
        &[Names, About("letter(@)")],
    ),
    (
        "(each|every|the {ith}) ({letters}|square|cell)( (of|in) the (grid|string|map))?|each of (those|these|the) {letters}|(all |the ){letters}( (of|in) {v})?",
        &[About("letter(@)")],
    ),
    (
        "(over|across|for|in|among|of|on) all (the )?({v} )?(given )?({case}|queries)( in (a|one|the) (test|input))?|in (a|one|the) (single )?(test|input|file)",
        &[IsOverAll(true)],
    ),
    (
        "(the same (guarantee applies to|(is|holds) (guaranteed |true )?for)|(this|it) is also guaranteed for) (the sum of )?{NAMES}( values)?",
        &[Names, Likewise],
    ),
    ("(over|across) the {case}", &[IsOverAll(true)]),
    ("(in|for) (each|every) (of the )?{case}", &[IsOverAll(false)]),
    ("{at_most} {V}", &[Says("@≤#")]),
    ("(at least|(no|not) less than|不小于) {V}", &[Says("#≤@")]),
    ("(of )?at most that of {V}", &[Says("@≤len(#)")]),
    ("(less|smaller) than {V}", &[Says("@<#")]),
    ("(greater|more) than {V}", &[Says("#<@")]),
    ("(between|from|in the range( from)?) {V} (and|to|through) {V}", &[Says("#≤@≤#")]),
    ("({is} (equal to|exactly)?|equals) {V}", &[Says("@=#")]),
    ("({is}|=|∈ \\{?|can) ((either|be|one of|only|the|{letters}) )*{VALUES} \\}?", &[Among]),
    ("((of|with|has|have) (an? |the )?(length|size)s?( of| exactly)?|长度为) {V}", &[Length]),
    ("(of|with|has|have|its) (an? )?lengths?( of)?", &[About("len(@)")]),
    ("({has}|of|{is}( one of)?( the)?) ((only|either( an?)?|the|of|between) )*{CLASS}", &[Letters]),
    (
        "((the|an?) {word}{0,2})?{QUOTES} ({is}|denotes?|means?|represents?|stands for|表示|代表)",
        &[MayHold, Gloss],
    ),
    ("{is} {QUOTES} if", &[MayHold, Gloss]),
    (
        "neither the sum of {V} nor the sum of {V} over all {case} exceeds {V}",
        &[Says("sum(#),sum(#)≤#"), IsOverAll(true)],
    ),
    ("binary|bit|01", &[Is(Spelled("01"))]),
    ("positive|正", &[Says("1≤@")]),
    ("non-? negative|非负", &[Says("0≤@")]),
    (
        "{V} and {V} have (equal|the same) lengths?|the lengths of {V} and {V} are (equal|the same)",
        &[Says("len(#)=len(#)")],
    ),
    ("there is a route from (?-i:[A-Z][^ ]+ to [A-Z][^ ,.]+)", &[Says("path(n,1)")]),
    ("even", &[Says("(@)%2=0")]),
    ("odd", &[Says("(@)%2=1")]),
    ("(a multiple of|divisible by) {V}", &[Says("(@)%(#)=0")]),
    ("not (a multiple of|divisible by) {V}", &[Says("(@)%(#)≠0")]),
    ("(a divisors? of|divides) {V}", &[Says("(#)%(@)=0")]),
    ("(a )?prime", &[Is(Prime)]),
    (
        "(pairwise|mutually)? (distinct|different|unique)( from each other)?|(互不|两两不|各不)相?同的?",
        &[Is(Order(Distinct))],
    ),
    (
        "(all )?(the )?(given )?({v} )?(points|cells|pairs|ranges|segments|strings|numbers|elements|coordinates)( in the (sequence|array))? are (all )?(pairwise )?(distinct|different)|no \\w+ appears more than once|each point is distinct|no two \\w+ (are at|have) the same (point|coordinates)",
        &[Is(Order(Distinct))],
    ),
    ("strictly increasing", &[Is(Order(Rising(1)))]),
    ("non-? decreasing|{is} sorted", &[Is(Order(Rising(0)))]),
    ("(sorted )?(in )?non-? increasing( order)?", &[Is(Order(Falling(0)))]),
    (
        "(permutations|(the (given )?(numbers|integers) form|this array is) a permutation)( of (length|size) {v})?",
        &[Is(Permutation)],
    ),
    ("of (the )?(numbers|integers) from {V} to {V}", &[Says("#≤@≤#")]),
    ("(a )?permutations? of \\{? {V} \\}?", &[Says("distinct(@)"), Says("@∈#")]),
    (
        "(a )?permutations? of (the )?(integers|numbers)? (from )?{V} (to|through) {V}",
        &[Says("distinct(@)"), Says("#≤@≤#")],
    ),
    ("(contains?|there {is}) exactly {N} (occurrences? of|{letters})? {QUOTES}", &[Holds('=')]),
    (
        "(contains?|there {is}|and) at least {N} (occurrences? of|{letters})? {QUOTES}",
        &[Holds('≥')],
    ),
    (
        "{word}{0,5}(graph|{edge}|input) ({word}|{v} ){0,5}(is|forms?|represents) an? (valid )?tree",
        &[Is(Tree)],
    ),
    ("(the (given )?graph( {v})? is|and) simple", &[Is(NoLoop), Is(NoRepeat)]),
    (
        "((the )?(given )?graph( {v})? (is|will be)|and) connected|(the )?(given )?{edge} form a connected graph",
        &[Is(Connected)],
    ),
    (
        "the (given )?graph (is acyclic|(has no|does not contain( any)?) (directed )?cycles?)|there are no cycles",
        &[Is(Acyclic)],
    ),
    (
        "(it|(the|this) (given )?graph)? ((has|contains|there {is}|and|or|nor) no|without) {loops}",
        &[Is(NoLoop)],
    ),
    (
        "(it|(the|this) (given )?graph)? ((has|contains|there {is}|and|or|nor) no|without) {repeats}",
        &[Is(NoRepeat)],
    ),
    (
        "(it|(the|this)? (given )?graph)? ((has|contains|there are) (no|neither)|without|(does not|doesn't) (have|contain)( any)?) ({loops} (or|and|nor) {repeats}|{repeats} (or|and|nor) {loops})( in the (given )?graph)?",
        &[Is(NoLoop), Is(NoRepeat)],
    ),
    (
        "there (is|exists) at most one {edge} between (any |each |every )?(two|pair of) {vertex}|there are no two {edge} whose starting and ending \\w+ are the same|(there are )?no two \\w+ connect(ing)? the same (unordered )?pair of \\w+|each {edge} appears at most once",
        &[Is(NoRepeat)],
    ),
    (
        "(each|every|an?) {edge} ((always )?connects|is between|will be \\w+ between) two (distinct|different) {vertex}",
        &[Is(NoLoop)],
    ),
    (
        "(it is possible to|it's possible to|one can|you can) (travel|get|reach|go) (between|from)? (any|every|each) (two|pair of)? {vertex} ((to|from) (any|every|each) (other )?{vertex})? (((by )?(using|traversing)|via|by|along) (the |some |some number of )?{edge}|\\.?$)",
        &[Is(Connected)],
    ),
    ("there is (a|at least one) (route|path) between any two {vertex}", &[Is(Connected)]),
    ("{vertex} {V} (can be reached|is reachable) from {vertex} {V}", &[Says("path(#,#)")]),
    (
        "the (given )?points (form|are the vertices of) a (strictly )?convex (polygon|{v}-gon) in (the )?counter-? clockwise order",
        &[Is(Convex)],
    ),
    ("the (given )?polygon is simple(,? i\\.e\\.,? it does not intersect itself)?", &[Is(Polygon)]),
];

/// What says nothing that limits an input.
pub(crate) const HARMLESS: &[&str] = &[
    "[,.;\\{\\}]|the|an?|and|{is}|{has}|of|that|which|with|all|each|both|also|only|exactly|it|its|this|these|given|itself|respectively|here|inclusive|where",
    "then|finally|next|after (this|that)|follows?|following|followed( on the same line)? by|additionally|in addition|similarly|furthermore|moreover|that is|in other words|i\\.e\\.|note that|in the input|in each query|they are|as described( above)?|the meanings? of|for (each|all|every) \\$i\\$",
    "(additional )?constraints?( on (the )?input)?:|input:|with the additional assurance|in all tests|in this version",
    "(separated|delimited) by (a )?(single )?spaces?|space-separated|without spaces|non-? empty|{of_case}|(pairs?|tuples?|triples?) (of)?",
    "(all )?(the )?(input )?(values|numbers|coordinates)? (in|of)? (the )?(input)? are (all )?integers|\\(added [^)]*\\)|入力は(すべて|全て)整数.*",
    ".*(constraints( of this problem)? guarantee|not guaranteed|guaranteed to (get|win|be wrong)).*",
    ".*guaranteed that (under|within|given|.* exists? (under|within|given|for all valid)) (the|these)? (given )?(constraints|restrictions|inputs).*",
    "(the )?input is given from standard input.*",
    "(each test|the input|this problem|there) ({has}|are) (multiple|several) {case}( in the input)?",
    "(then |what follows is |this is followed by |the following (is|lines contain) |next lines contain )?(follows? )?(the |a |their )?descriptions? (of (the )?({v} )?{case})? (follows?)?",
    "(the description of )?each {case} (is given|is described|is) (in the following format|as follows):?",
    "the (input |array )?\\w+( and \\w+)? (of the \\w+ )?(is|are) (numbered|indexed) (with integers )?(from )?{v}( (to|through) {v})?( in the input order)?",
    "the root (of the tree )?is {vertex} (number )?{v}|{vertex} {v} is (the root|(?-i:[A-Z][^ ,.]+))|\\w+ {v} is the general director( of the company)?",
    "(please )?note,? that .*(not fit|n't fit|may require) [^$]*\\$(a\\*)?(32|64)\\$-bit.*|see the (samples?|examples?)\\b[^$]*",
    "the \\w+ are (given|listed) in ((an )?arbitrary|any) order",
    "(note,? that )?(the )?\\w+( (in|of) the \\w+)? {v}? (may|can) be (negative|repeated|equal|empty)",
    "(each|all|every)? {edge} {is} (an? )?(one-way|two-way|bidirectional|directed|undirected)( {edge})?",
    "(the graph|there|segments|multiple {edge}|two or more \\w+|the same {word}{1,3}) (may|can|might) (have|be|contain|intersect|connect|occur|coincide)[^$]*",
    "there (are|is) no (additional )?(constraints?|limits?|bounds?) on the sum.*|(do )?note that the sum of {names} over all {case} ((is|are)( both)? not (bounded|limited)|(may|can) exceed {v})|(the )?{case} follow|the (next|following) {v}? lines (describe|contain descriptions of) (the )?{case}|it can be (shown|proved|proven).*",
    "(for|对于?)(另外?|其[他余]|前)?的? \\$\\d\\d?%\\$.*|subtask \\$.*|子任务.*|\\|.*|(本题)?.{0,9}多组(测试)?数据|(for|对于?) (\\$100%\\$|all|所有|全部) (of the )?的?(test ?data|测试)?(数据|点)?",
    "(数据|输入)?保证|只|仅|其中|满足|且|为|是|输入|给出|分别|依次|(之间)?(用|以)(一个|单个)?空格(隔开|分隔|分开)|:",
];

/// What starts a gloss.
pub(crate) const GLOSSES: &[&str] = &[
    "—|: (the|there|for|you|a|what|who|each|your)\\b|denot(es?|ing)|describ(es?|ing)|specif(y|ies)|, (the )?(elements|values) of|represent(s|ing)?|meaning|indicating|表示|代表|描述",
    "({is} |means )?the (number|amount|size|length|lengths|sizes|index|label) of (the|\\w+)",
    "{ith} {letters} (represents|denotes|corresponds)|value {v} denotes|{r} means",
];

/// What is heard even within a gloss.
pub(crate) const ALWAYS: &[(&str, &[Act])] = &[
    ("(the )?number of (the )?{case}( {NAMES}|( [a-z]+)*)", &[Names, Cases, Gloss]),
    ("(the )?{V} {case}", &[Cases, Gloss]),
    ("(数据组数|测试数据的?组数)", &[Cases, Gloss]),
    (
        "(each|(the )?{ith}) of (which|them|(these|those|such|the) lines)|(each|the {ith}) (such )?line {has}|each (containing|consisting of|with)|每行",
        &[EachLine],
    ),
    (
        "((—|:|,) (the (elements|values|contents) of )?|which (is|(is|are) guaranteed to form|forms?) )(the|a) (given|initial|original)? permutation( {v})?( itself)?\\.?$",
        &[Is(Permutation)],
    ),
    (
        "\\(?not necessarily (distinct|different|unique|sorted)\\)?|(the )?(number|amount) of( [a-z]+)*|{ith}",
        &[],
    ),
    ("((either|or|(each query )?(is )?(either )?of the form|is either) )?{FORM}", &[Form]),
    ("(sorted )?in (the )?(strictly )?increasing order", &[Is(Order(Rising(1)))]),
    ("(sorted )?in (the )?(non-? decreasing|ascending) order", &[Is(Order(Rising(0)))]),
    ("{RANGE}", &[MayHold]),
];

/// The words with which a gloss may promise something.
pub(crate) const ALARMS: &str = "(guarantee\\w*|assume|distinct|different|unique|sorted|(non-?)?(in|de)creasing|\
    (a|de)scending|even|odd|prime|coprime|at (least|most)|exactly|no|not|none|never|always|only|divisible|\
    multiple of|exceeds?|negative|real|decimal|convex|simple|balanced|regular|valid|\
    (less|greater|smaller|larger|more|other) than|(counter-?)?clockwise|either|except|once|twice|\
    powers? of (two|ten|\\$\\d)|multiples|non-?zero|palindrome|progression|bitonic|random\\w*|\
    ordered|chronological\\w*|order of (size|value)|(lowest|smallest|highest|largest) to|without (duplicates|repetitions?)|\
    divides|perfect (square|cube)s?|monoton\\w*|symmetric|(equal|same) (number|amount)s?|add(s|ing)? up|\
    sum(s|ming)? (is|to|up|equals)|whose (sum|total|product)|all (equal|the same|of them)|\
    (up to|below|under|above|between|or) \\$-?\\d+|terminated|\\$\\d\\$ otherwise|some (non-?)?\\w+ integers?|commas|hexadecimal)\\b|\
    保证|不同|互不|排列|至少|至多|最多|不|递增|递减|升序|降序|偶数|奇数|质数|素数|实数";

/// What makes a formula claim something that is not read: any strange sign, or a relation's name.
pub(crate) const STRANGE: &str = "[^ -{}~≤≥≠∈…Α-ω]|\
    \\b(cong|approx|ni|perp|parallel|ll|gg|n(le|ge)q?|nless|ngtr|(prec|succ|n?su[bp]set)(n?eq)?)\\b";

/// What a story surely says of its graph.
pub(crate) const PROMISES: &[(&str, Trait)] = &[
    ("\\btrees?|between any two|connected|树", Tree),
    ("{given} simple {word}{0,3}graph|graph {word}{0,9}without (self-? )?loops", NoLoop),
    (
        "{given} simple {word}{0,3}graph|graph {word}{0,9}without ((self-? )?loops (or|and) )?multiple edges",
        NoRepeat,
    ),
    ("{given} connected,? {word}{0,3}graph|^there is a (route|path) between any two", Connected),
    ("{given} (acyclic|dag\\b)|there are no directed cycles", Acyclic),
];

/// What it may say of a graph or of a list, or of something else. Unless the draft has it, it is open.
pub(crate) const DOUBTS: &[(&str, Trait)] = &[
    (
        "(possible to|can|there (is|exists) a (route|path|way)) {word}{0,5}(between (any|every|each|all)|(from|to) (any|every|each) )|path between {v} and {v} for all|graph is connected|连通图",
        Connected,
    ),
    ("(no |without |not {word}(any )?)(directed )?cycles|is acyclic|无环", Acyclic),
    ("no {word}{0,2}(self-? )?loops|graph is simple|简单图|自环", NoLoop),
    (
        "no {word}{0,3}multiple edges|at most one {edge} between|no two {edge} connect|简单图|重边",
        NoRepeat,
    ),
    (
        "{given} permutations?|(given|there are|have)( are)? {v} (pairwise )?(distinct|different) (integers|numbers|points|strings)",
        Order(Distinct),
    ),
    ("{given} (sorted|(non-?)?(in|de)creasing)", Order(Distinct)),
    ("(给|有|在)[^.]*(排列|(两两不|互不相)同|递[增减]|有序)", Order(Distinct)),
    ("{given} convex|凸多边形", Convex),
    ("(^{v} points|no three) .*(one line|same (straight )?line|col+inear)", Unknown),
    ("^no two {word}{0,3}(coincide|overlap in|have (a|more than one) common point)", Unknown),
    ("(?-i:[Gg]iven) {word}{1,4}{names} such that {r}", Unknown),
];

/// Where the section on the input is silent: a word's length, its letters, that it is binary, and
/// that a list is a permutation.
pub(crate) const IN_PASSING: [&str; 4] = [
    "{given} strings? {v}? ((of|with) length|of|consisting of) {V}|{V} \\([^)]*\\) (—|,|:) (the )?length of (the )?{word}{0,2}(string|word)",
    "strings? ({word}|{v},? ){0,6}{has} (only )?(the )?{v}? {CLASS}",
    "{given} (binary|bit) strings?",
    "(given|has|have|{v} and) {word}{0,6}permutations?|each (number|integer) between {v}( and {v} appears)? exactly once",
];
