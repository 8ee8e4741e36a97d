//! The files of a survey, out of whatever they were packed in.

use std::{
    error::Error,
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek},
    path::{Path, PathBuf},
};

use bzip2::bufread::MultiBzDecoder;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

/// Of a file that has to be unpacked before it is read.
const MOST_UNPACKED: u64 = 8 << 30;
/// Enough to tell one kind of file from another.
const START: u64 = 512;

/// One file, which can be read any number of times.
pub struct Source {
    pub name: String,
    file: File,
    compression: Compression,
}

#[derive(PartialEq)]
enum Compression {
    None,
    Gzip,
    Bzip2,
}

type Visit<'a> = &'a mut dyn FnMut(&Source) -> Result<()>;

/// Also when `.gz` or `.bz2` follows it.
pub fn has_ending(name: &str, endings: &[&str]) -> bool {
    let name = name.to_lowercase();
    let plain = name.trim_end_matches(".gz").trim_end_matches(".bz2");
    plain.rsplit_once('.').is_some_and(|(_, ending)| endings.contains(&ending))
}

/// Visits each file or, if it is an archive, each `wanted` file in it. `kinds` names those, for when there is none.
pub fn each(paths: &[PathBuf], wanted: &dyn Fn(&str) -> bool, kinds: &str, visit: Visit) -> Result<(), String> {
    for path in paths {
        let mut last = None;
        let visited = visit_path(path, wanted, &mut |source| {
            last = Some(source.name.clone());
            visit(source)
        });
        match (visited, last) {
            (Ok(()), Some(_)) => {}
            (Ok(()), None) => return Err(format!("{}: it has no {kinds} file in it", path.display())),
            (Err(cause), last) => return Err(format!("{}: {cause}", last.unwrap_or(path.display().to_string()))),
        }
    }
    Ok(())
}

fn visit_path(path: &Path, wanted: &dyn Fn(&str) -> bool, visit: Visit) -> Result<()> {
    let file = File::open(path)?;
    if file.metadata()?.is_dir() {
        return Err("it is a folder; name each file in it".into());
    }
    // A pipe can be read only once.
    let outer =
        Source::new(path.display().to_string(), if file.metadata()?.is_file() { file } else { spooled(file)? })?;
    let mut member = |name: &str, contents: &mut dyn Read| {
        // macOS packs a twin of each file, with its icon.
        let is_a_twin = name.rsplit('/').next().is_some_and(|name| name.starts_with("._"));
        if is_a_twin || !wanted(name) {
            return Ok(());
        }
        visit(&Source::new(format!("{}: {name}", outer.name), spooled(contents)?)?)
    };
    let start = outer.start()?;
    if start.starts_with(b"PK") {
        let mut archive = zip::ZipArchive::new(outer.seekable()?)?;
        (0..archive.len()).try_for_each(|index| {
            let mut entry = archive.by_index(index)?;
            let name = entry.name()?.into_owned();
            member(&name, &mut entry)
        })
    } else if start.get(257..262) == Some(b"ustar") {
        tar::Archive::new(outer.bytes()?).entries()?.try_for_each(|entry| {
            let mut entry = entry?;
            member(&entry.path()?.display().to_string(), &mut entry)
        })
    } else {
        visit(&outer)
    }
}

/// In a file with no name, which nothing can leave behind.
fn spooled(contents: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    if io::copy(&mut contents.take(MOST_UNPACKED + 1), &mut file)? > MOST_UNPACKED {
        return Err(io::Error::other(format!("it unpacks to more than the limit of {} GB", MOST_UNPACKED >> 30)));
    }
    Ok(file)
}

impl Source {
    fn new(name: String, file: File) -> io::Result<Self> {
        let plain = Self { name, file, compression: Compression::None };
        let compression = match plain.start()?[..] {
            [0x1f, 0x8b, 8, ..] => Compression::Gzip,
            [b'B', b'Z', b'h', ..] => Compression::Bzip2,
            _ => Compression::None,
        };
        Ok(Self { compression, ..plain })
    }

    fn rewound(&self) -> io::Result<BufReader<File>> {
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        Ok(BufReader::new(file))
    }

    pub fn bytes(&self) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self.compression {
            Compression::None => Box::new(self.rewound()?),
            Compression::Gzip => Box::new(MultiGzDecoder::new(self.rewound()?)),
            Compression::Bzip2 => Box::new(MultiBzDecoder::new(self.rewound()?)),
        })
    }

    /// As UTF-8.
    pub fn text(&self) -> io::Result<impl BufRead + use<>> {
        Ok(BufReader::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(self.bytes()?)))
    }

    pub fn seekable(&self) -> io::Result<BufReader<File>> {
        match self.compression {
            Compression::None => self.rewound(),
            _ => Self::new(String::new(), spooled(self.bytes()?)?)?.rewound(),
        }
    }

    pub fn start(&self) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        self.bytes()?.take(START).read_to_end(&mut start).map(|_| start)
    }

    /// That is neither a space nor a control character.
    pub fn first_letter(&self) -> io::Result<Option<u8>> {
        self.text()?.bytes().find(|letter| !letter.as_ref().is_ok_and(|letter| *letter <= b' ')).transpose()
    }
}

pub type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;
