//! The program, tried from outside as a user would. One binary, since each would link Bevy.

mod bad_input;
mod dice;
mod imports;
mod kept;
mod manual;
mod own_wars;
mod reference;
mod runs;
mod saving;
mod scenarios;
mod story;
mod umpire;
mod wars;

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;

/// A scratch folder to run the program in.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the files that the first release saved.
    fn with_kept_files() -> Self {
        Self::with_files_of_format(1)
    }

    fn with_files_of_format(format: u32) -> Self {
        let (desk, folder) = (Self::new(), format!("{}/tests/kept/{format}", env!("CARGO_MANIFEST_DIR")));
        for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), desk.0.path().join(file.file_name())).unwrap();
        }
        desk
    }

    /// From a shell, in which `$0` is the program.
    #[cfg(target_os = "linux")]
    fn in_a_shell(&self, line: &str) -> (Option<i32>, String) {
        let mut shell = Command::new("bash");
        let output =
            shell.args(["-c", line, env!("CARGO_BIN_EXE_scodit")]).current_dir(self.0.path()).output().unwrap();
        (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
    }

    /// Arguments are split at spaces; `_` stands for a space within one, and `__` for itself.
    fn start(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_scodit"));
        command.args(line.split_whitespace().map(|word| word.replace('_', " ").replace("  ", "_")));
        command.current_dir(self.0.path()).env_remove("DISPLAY").env("NO_COLOR", "1").output().unwrap()
    }

    fn says(&self, line: &str) -> String {
        let output = self.start(line);
        assert!(output.status.success(), "`{line}`: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.says(&format!("{line} --json"))).unwrap()
    }

    /// It must fail, without a panic, and say all these things.
    fn refuses(&self, line: &str, saying: &[&str]) {
        let output = self.start(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "`{line}` ended with {}: {message}", output.status);
        for words in saying {
            assert!(message.contains(words), "`{line}` does not say `{words}`: {message}");
        }
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn events(&self, name: &str) -> Vec<Value> {
        self.text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The manual's first example of a scenario.
fn example() -> String {
    let page = include_str!("../../docs/own-wars.md").replace('\r', "");
    page.split("```ron\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap().to_owned()
}
