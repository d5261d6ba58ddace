//! What a column's header means, in the usual spellings.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::log) enum Meaning {
    Blank,
    Unknown,
    /// A word from one of the lists below; a lower rank is preferred.
    Word {
        role: Role,
        rank: usize,
    },
    Frame(usize),
    Ball {
        frame: usize,
        ball: usize,
    },
    /// One of a game's balls, numbered through the whole game.
    Roll(usize),
    Running(usize),
    Split {
        frame: usize,
        ball: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::log) enum Role {
    Name,
    GivenName,
    FamilyName,
    Date,
    Team,
    Handicap,
    Total,
    Sheet,
    /// One ball in a log of a ball a row; elsewhere the cells tell what it is.
    Pins,
    Game,
    FrameNumber,
    Fill,
    /// Known, and of no use.
    Other,
}

const WORDS: &[(Role, &str)] = &[
    (
        Role::Name,
        "bowler bowlername player playername name fullname bowlers players athlete competitor member who person spieler joueur jugador nombre nom",
    ),
    (Role::GivenName, "firstname givenname forename"),
    (Role::FamilyName, "lastname surname familyname"),
    (Role::Date, "date gamedate dateplayed datebowled matchdate played datetime timestamp day datum fecha"),
    (Role::Team, "team teamname club"),
    (Role::Handicap, "handicap hcp hdcp hcap hdc hc"),
    (
        Role::Total,
        "scratch scratchscore scratchtotal score gamescore finalscore totalscore total gametotal finaltotal final recorded recordedtotal recordedscore expected result points totalpins pinfall",
    ),
    (
        Role::Sheet,
        "sheet scoresheet gamesheet rolls balls throws frames marks linescore scorecard card shots deliveries sequence",
    ),
    (Role::Pins, "pins pinsdown knocked knockeddown count roll throw shot ball"),
    (Role::Game, "game gameno gamenumber gamenum gameid"),
    (Role::FrameNumber, "frame frameno framenumber framenum"),
    (Role::Fill, "fill fillball bonus bonusball extra extraball"),
    (Role::Other, "id no lane week event league location notes note comment comments average avg"),
];

const FRAME_WORDS: [&str; 6] = ["f", "fr", "frm", "frame", "box", "hand"];
const BALL_WORDS: [&str; 12] =
    ["b", "ball", "t", "throw", "r", "roll", "s", "shot", "d", "delivery", "try", "attempt"];
const TOTAL_WORDS: [&str; 10] = [
    "score",
    "total",
    "running",
    "runningtotal",
    "runningscore",
    "cum",
    "cumulative",
    "cumscore",
    "sum",
    "subtotal",
];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Number(usize),
    Frame,
    Ball,
    Total,
    Split,
    Fill,
    Other,
}

pub(in crate::log) fn meaning(header: &str) -> Meaning {
    // What is in brackets is a unit or a remark: `Score (scratch)`.
    let lower = header.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let squeezed: String = lower.chars().filter(|c| c.is_alphanumeric()).collect();
    let in_list = |(role, words): &(Role, &str)| {
        Some(Meaning::Word { role: *role, rank: words.split(' ').position(|word| word == squeezed)? })
    };
    if header.is_empty() {
        Meaning::Blank
    } else if header.len() > 64 || header.to_lowercase().contains("handicap)") {
        Meaning::Unknown
    } else {
        WORDS.iter().find_map(in_list).unwrap_or_else(|| numbered(&pieces(&lower)))
    }
}

/// Runs of letters and runs of digits. Letters join across gaps, and `1st` is 1.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    for word in text.split(|c: char| !c.is_alphanumeric()) {
        let characters: Vec<char> = word.chars().collect();
        for (index, run) in characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).enumerate() {
            let run: String = run.iter().collect();
            let is_word = |piece: &str| !piece.starts_with(|c: char| c.is_ascii_digit());
            match pieces.last_mut() {
                _ if index > 0 && matches!(run.as_str(), "st" | "nd" | "rd" | "th") => {}
                Some(last) if is_word(last) && is_word(&run) && last == "running" => last.push_str(&run),
                _ => pieces.push(run),
            }
        }
    }
    pieces
}

fn numbered(pieces: &[String]) -> Meaning {
    use Token::{Ball, Fill, Frame, Number, Other, Split, Total};
    let token = |(index, piece): (usize, &String)| {
        let word = piece.as_str();
        let is_last = index + 1 == pieces.len() && index > 0 && pieces[index - 1].parse::<usize>().is_ok();
        let ordinals = [["a", "first"], ["b", "second"], ["c", "third"]];
        match ordinals.iter().position(|[letter, ordinal]| (is_last && word == *letter) || word == *ordinal) {
            Some(position) => Number(position + 1),
            None if FRAME_WORDS.contains(&word) => Frame,
            None if BALL_WORDS.contains(&word) => Ball,
            None if TOTAL_WORDS.contains(&word) || word == "framescore" => Total,
            None if word == "split" => Split,
            None if matches!(word, "fill" | "bonus" | "extra") => Fill,
            None => word.parse().ok().filter(|number| *number <= 100_000).map_or(Other, Number),
        }
    };
    let tokens: Vec<Token> = pieces.iter().enumerate().map(token).collect();
    let tokens =
        if pieces.last().is_some_and(|last| last == "pins") { &tokens[..tokens.len() - 1] } else { &tokens };
    let ball_of = |tokens: &[Token]| match *tokens {
        [Frame, Number(frame), Ball, Number(ball)]
        | [Number(frame), Ball, Number(ball)]
        | [Frame, Number(frame), Number(ball)]
        | [Frame, Number(frame), Number(ball), Ball]
        | [Number(frame), Frame, Number(ball), Ball]
        | [Number(frame), Number(ball)]
        | [Ball, Number(ball), Frame, Number(frame)]
        | [Ball, Number(frame), Number(ball)] => Some((frame, ball)),
        _ => None,
    };
    match *tokens {
        [Frame, Number(frame)] | [Number(frame), Frame] | [Number(frame)] => Meaning::Frame(frame),
        [Ball, Number(roll)] | [Number(roll), Ball] => Meaning::Roll(roll),
        [Frame, Number(frame), Total]
        | [Total, Frame, Number(frame)]
        | [Total, Number(frame)]
        | [Frame, Total, Number(frame)] => Meaning::Running(frame),
        [Frame, Number(frame), Split] => Meaning::Split { frame, ball: 1 },
        [Fill, Number(_)]
        | [Fill, Ball, Number(_)]
        | [Frame, Number(_), Fill]
        | [Frame, Number(_), Fill, Ball] => Meaning::Word { role: Role::Fill, rank: 0 },
        [ref of_ball @ .., Split] => {
            ball_of(of_ball).map_or(Meaning::Unknown, |(frame, ball)| Meaning::Split { frame, ball })
        }
        _ => ball_of(tokens).map_or(Meaning::Unknown, |(frame, ball)| Meaning::Ball { frame, ball }),
    }
}
