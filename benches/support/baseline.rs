//! The ten-pin scorer that anyone would write: hard-coded, and with no checks.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Write},
};

pub fn run(path: &str) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for line in BufReader::new(File::open(path)?).lines() {
        let rolls: Vec<u32> = line?.split(',').map(|roll| roll.parse().unwrap()).collect();
        let (mut total, mut ball) = (0, 0);
        for _ in 0..10 {
            if rolls[ball] == 10 {
                total += 10 + rolls[ball + 1] + rolls[ball + 2];
                ball += 1;
            } else if rolls[ball] + rolls[ball + 1] == 10 {
                total += 10 + rolls[ball + 2];
                ball += 2;
            } else {
                total += rolls[ball] + rolls[ball + 1];
                ball += 2;
            }
        }
        writeln!(output, "{total}")?;
    }
    output.flush()
}
