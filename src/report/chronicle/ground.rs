//! The first chapter: the country, who fought, and where they stood.

use maud::html;

use super::historian::Historian;
use crate::{
    journal::What,
    report::{
        factors::distance,
        narrator::compass,
        paper::{
            Passage,
            plate::{WIDTH, svg},
        },
        portrait::Likeness,
        sea,
        words::{capital, list, roughly},
    },
    rules::{
        Minutes, Point,
        measure::{bearing, least, meeting, nearest_on_segment, right_of, toward},
    },
    scenario::{
        cast::{CommandId, SideId},
        format::Kind,
    },
    terrain::map::middle,
};

const START: Minutes = Minutes::ZERO;
/// Metres: behind the foremost command for another to be in reserve, and of height that is worth a word.
const IN_RESERVE: f32 = 700.0;
const A_RISE: f32 = 8.0;
/// Metres from the line between the armies, for a place to lie between them.
const BETWEEN: f32 = 1800.0;
const MOST_NAMES: usize = 4;
const MOST_PORTRAITS: usize = 6;

impl Historian<'_> {
    pub(super) fn ground_and_armies(&mut self) {
        let (reader, kind) = (self.reader, self.narrator.setting.kind());
        let title =
            ["The ground and the armies", "The country and the armies", "The two sides", "The fleets"][kind as usize];
        self.blocks.push(Passage::Chapter(title.into()));
        let briefing = &self.narrator.setting.scenario.briefing;
        self.blocks.extend((!briefing.trim().is_empty()).then(|| Passage::Aside(briefing.clone())));
        let centres = SideId::BOTH.map(|side| reader.centre(&reader.units_of(side), START));
        if let [Some(one), Some(other)] = centres {
            self.text(self.ground(one, other));
        }
        self.portraits();
        for army in reader.armies() {
            self.text(self.army(army, centres[reader.cast[army].side.enemy().index()]));
        }
    }

    /// Of the armies' commanders, in a row.
    fn portraits(&mut self) {
        let chiefs: Vec<_> =
            self.reader.armies().map(|army| self.reader.cast[army].officer).take(MOST_PORTRAITS).collect();
        let (apart, middle) = (WIDTH / MOST_PORTRAITS as f32, (chiefs.len() as f32 - 1.0) / 2.0);
        let row = html! {
            @for (index, &chief) in chiefs.iter().enumerate() {
                g transform={ "translate(" (WIDTH / 2.0 + apart * (index as f32 - middle)) ")" } {
                    g transform="scale(1.3) translate(-50)" { (Likeness::of(self.recording, chief, START).drawing()) }
                    text y="178" font-size="18" text-anchor="middle" { (self.narrator.cast[chief].short_name()) }
                }
            }
        };
        self.blocks
            .push(Passage::Picture { svg: svg(Point::new(WIDTH, 186.0), row), caption: "The commanders.".into() });
    }

    fn ground(&self, one: Point, other: Point) -> Vec<String> {
        let (narrator, setting) = (self.narrator, self.narrator.setting);
        let (map, [first, second]) = (&setting.scenario.map, SideId::BOTH.map(|side| narrator.side(side)));
        let mut sentences = vec![format!(
            "The forces of {first} lay about {} to the {} of those of {second}.",
            distance(one.distance(other)),
            compass(toward(other, one))
        )];
        let named =
            |names: Vec<&str>| Some(list(&names[..names.len().min(MOST_NAMES)])).filter(|names| !names.is_empty());
        let across = toward(one, other);
        let between = |at: Point| {
            let share = (at - one).dot(across) / one.distance(other);
            (0.2..0.8).contains(&share)
                && nearest_on_segment(one, other, at).distance(at)
                    < self.reader.metres(BETWEEN).max(one.distance(other) / 4.0)
        };
        let rivers = map.rivers.iter().filter(|river| {
            !river.name.is_empty() && river.through.windows(2).any(|reach| meeting(reach, &[one, other]).is_some())
        });
        sentences.extend(
            named(rivers.map(|river| &*river.name).collect())
                .map(|rivers| format!("Between them ran the waters of the {rivers}.")),
        );
        if setting.scenario.is_campaign() {
            return sentences;
        }
        let villages = map.villages.iter().filter(|village| between(village.at)).map(|village| &*village.name);
        let woods = map
            .woods
            .iter()
            .filter(|wood| !wood.name.is_empty() && between(middle(&wood.outline)))
            .map(|wood| &*wood.name);
        sentences.extend(
            named(villages.chain(woods).collect()).map(|places| format!("In the country between lay {places}.")),
        );
        let rise = setting.terrain.height(one) - setting.terrain.height(other);
        if setting.kind() == Kind::Battle && rise.abs() >= A_RISE {
            sentences.push(format!(
                "{} had the higher ground, by some {:.0} m.",
                capital(if rise > 0.0 { first } else { second }),
                rise.abs()
            ));
        }
        sentences.extend(
            setting.scenario.wind.map(|wind| format!("The wind was {}.", sea::wind(bearing(wind.from) * wind.knots))),
        );
        let weather = setting.scenario.weather.unwrap_or_default();
        let skies = [(weather.fog.is_some(), "in fog"), (weather.rain, "in rain"), (weather.mud, "on sodden ground")];
        sentences.extend(
            named(skies.iter().filter(|(applies, _)| *applies).map(|(_, words)| *words).collect())
                .map(|skies| format!("It opened {skies}.")),
        );
        sentences
    }

    fn army(&self, army: CommandId, enemy: Option<Point>) -> Vec<String> {
        let (reader, narrator, cast) = (self.reader, self.narrator, self.narrator.cast);
        let (officer, units) = (&cast[cast[army].officer], reader.units_under(army));
        let arms = reader.arms_at(&units, START);
        let age = narrator.age(cast[army].officer).map_or("He was".into(), |age| {
            self.vary("age", [format!("He turned {age} that year, and was"), format!("At {age} he was")])
        });
        let character = format!("{age} {}", narrator.character(cast[army].officer, &officer.ratings).to_lowercase());
        if arms.men == 0 {
            return vec![
                format!(
                    "{} and {}, some {} men, were not yet in the field.",
                    officer.styled(),
                    cast[army].name,
                    roughly(cast[army].men)
                ),
                character,
            ];
        }
        let opening = match cast[army].name.contains(&officer.name) {
            true => format!("{} had {}.", officer.styled(), reader.force(arms)),
            false => format!("{} led {}, with {}.", officer.styled(), cast[army].name, reader.force(arms)),
        };
        let foes =
            self.journal.events_until(Minutes::HOUR).iter().filter(|event| matches!(event.what, What::Feud { .. }));
        let foes = foes
            .filter(|feud| feud.what.officers().any(|he| he == cast[army].officer))
            .flat_map(|feud| feud.what.officers());
        let foes: Vec<_> = foes.filter(|&he| he != cast[army].officer).map(|he| narrator.name(he)).collect();
        let feud = (!foes.is_empty()).then(|| capital(&format!("{} could not abide him.", list(&foes))));
        [opening, character]
            .into_iter()
            .chain(feud)
            .chain(enemy.and_then(|enemy| self.positions(army, enemy)))
            .collect()
    }

    /// His chief commands from left to right, and those behind them.
    fn positions(&self, army: CommandId, enemy: Point) -> Option<String> {
        let (reader, narrator, cast) = (self.reader, self.narrator, self.narrator.cast);
        let centre = reader.centre(&reader.units_under(army), START)?;
        let (way, campaign) = (toward(centre, enemy), narrator.setting.scenario.is_campaign());
        let placed = |&sub: &CommandId| Some((sub, reader.centre(&reader.units_under(sub), START)?));
        let mut commands: Vec<_> = cast[army].subordinates.iter().filter_map(placed).collect();
        commands.sort_by_key(|(sub, _)| std::cmp::Reverse(cast[*sub].men));
        commands.truncate(2 * MOST_NAMES - 2);
        if campaign {
            let pairs = commands.iter().flat_map(|one| commands.iter().map(|other| [one.1, other.1]));
            let ends = least(pairs, |[one, other]| -one.distance(*other)).unwrap_or([centre; 2]);
            let ([one, other], front) = (ends.map(|end| narrator.landmark(end)), distance(ends[0].distance(ends[1])));
            let wordings = [
                format!("His army lay spread over {front}, from {one} to {other}."),
                format!("His quarters stretched {front}, from {one} to {other}."),
            ];
            return Some(if one == other {
                format!("His army lay about {one}.")
            } else {
                self.vary("quarters", wordings)
            });
        }
        commands.sort_by(|a, b| a.1.dot(right_of(way)).total_cmp(&b.1.dot(right_of(way))));
        let Some(&(_, foremost)) = least(&commands, |(_, at)| -at.dot(way)).filter(|_| commands.len() > 1) else {
            return Some(format!("They stood {}.", narrator.at(centre)));
        };
        let (front, rear): (Vec<_>, Vec<_>) = commands
            .into_iter()
            .partition(|(_, at)| narrator.setting.kind() != Kind::Battle || (foremost - *at).dot(way) < IN_RESERVE);
        let name = |(sub, at): &(CommandId, Point)| match narrator.setting.kind() {
            Kind::Naval => narrator.name(cast[*sub].officer).to_owned(),
            _ => format!("{} {}", narrator.name(cast[*sub].officer), narrator.at(*at)),
        };
        if narrator.setting.kind() == Kind::Naval {
            return Some(format!("Under him sailed {}.", list(&front.iter().map(name).collect::<Vec<_>>())));
        }
        let [line, reserve] = [&front, &rear].map(|commands| list(&commands.iter().map(name).collect::<Vec<_>>()));
        let order = if front.len() > 1 { "From his left to his right" } else { "In front" };
        Some(format!(
            "{order} stood {line}{}.",
            if rear.is_empty() {
                String::new()
            } else {
                format!("; behind were {reserve}").replace("were", if rear.len() > 1 { "were" } else { "was" })
            }
        ))
    }
}
