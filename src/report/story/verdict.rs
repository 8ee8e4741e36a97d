//! Why it ended as it did.

use super::{
    Story,
    episode::{Episode, Kind, Outcome},
    reader::Reader,
};
use crate::{
    journal::{What, event::Ending},
    report::{
        factors::distance,
        words::{capital, list, roughly, spelt},
    },
    rules::Minutes,
    scenario::cast::{CommandId, SideId, UnitId},
};

const MOST_TURNING_POINTS: usize = 3;
/// Of the greatest, for another episode to be a turning point too.
const COUNTS_TOO: f32 = 0.25;
/// Of its men that a unit may have lost, and be fresh.
const FRESH: f32 = 0.05;
/// Steps between looks at how near an army was to its objective.
const LOOK_EVERY: u32 = 60;
/// Times the enemy's men, to outnumber him.
pub const MORE: f32 = 1.2;

impl Story {
    /// The episodes that did most for the winner, or in a draw changed most, in order of time.
    pub fn turning_points(&self, reader: Reader) -> Vec<&Episode> {
        let (winner, mut points) = (
            reader.winner(),
            Vec::from_iter(
                self.episodes.iter().filter(|episode| !matches!(episode.kind, Kind::Retreat | Kind::Manoeuvre)),
            ),
        );
        let told = |episode: &Episode| winner.map_or(episode.weight, |winner| episode.gain_for(winner));
        points.sort_by(|a, b| told(b).total_cmp(&told(a)));
        // In a campaign, a small success is no turning point beside a great defeat.
        let is_campaign = reader.narrator.setting.scenario.is_campaign();
        points.retain(|episode| !is_campaign || episode.kind != Kind::Arrival);
        let size = |episode: &Episode| if is_campaign { episode.weight } else { told(episode) };
        let greatest = points.iter().map(|episode| size(episode)).fold(0.0, f32::max);
        points.retain(|episode| told(episode) > 0.0 && size(episode) > COUNTS_TOO * greatest);
        points.truncate(MOST_TURNING_POINTS);
        points.sort_by_key(|episode| episode.from);
        points
    }

    /// Sentences, the chief reason first. There are none for a game that is not over.
    pub fn verdict(&self, reader: Reader) -> Vec<String> {
        let points = self.turning_points(reader);
        let is_victory = |episode: &Episode| {
            episode.kind == Kind::Battle && episode.outcome == Outcome::Won && reader.ally_in(episode).is_none()
        };
        let one_mans = |one: &&Episode, next: &&Episode| {
            is_victory(one) && is_victory(next) && (one.officer, one.fell[0]) == (next.officer, next.fell[0])
        };
        let deed = |run: &[&Episode]| match run {
            [only] => reader.deed(only),
            _ => {
                let mut places: Vec<_> = run.iter().map(|battle| reader.narrator.landmark(battle.at)).collect();
                places.dedup();
                format!("{}'s victories at {}", reader.at_the_close(run[0])[0], list(&places))
            }
        };
        let deeds: Vec<_> = points.chunk_by(one_mans).map(deed).collect();
        let deeds = Some(list(&deeds)).filter(|deeds| !deeds.is_empty() && reader.is_over());
        match reader.winner() {
            Some(_) => deeds
                .map(|deeds| format!("It was decided by {deeds}."))
                .into_iter()
                .chain(self.reasons(reader))
                .collect(),
            None => self
                .reasons(reader)
                .into_iter()
                .chain(deeds.map(|deeds| format!("What came nearest to deciding it was {deeds}.")))
                .collect(),
        }
    }

    /// The verdict, without its turning points.
    pub fn reasons(&self, reader: Reader) -> Vec<String> {
        let Some(winner) = reader.winner() else { return reader.why_drawn() };
        let ending = reader.ending().filter(|_| reader.narrator.setting.scenario.is_campaign());
        let [went_by_the_aims, went_by_losses] = [Ending::AimMet, Ending::Exhaustion].map(|way| ending == Some(way));
        [
            went_by_the_aims.then(|| reader.aim_in_the_end(winner.enemy())),
            went_by_losses.then(|| format!("It was only a win on points. {}", reader.aim_in_the_end(winner))),
            self.concentration(reader, winner),
            self.concentration(reader, winner.enemy())
                .filter(|_| went_by_the_aims)
                .map(|won| won + " That did not gain it its aim."),
            self.wasted_attacks(reader, winner.enemy()),
            self.numbers(reader, winner).filter(|_| !reader.narrator.setting.scenario.is_campaign()),
            self.last_state(reader, winner),
            self.cut_off(reader, winner.enemy()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    /// In a campaign: the battles that each side won, and with what numbers.
    fn concentration(&self, reader: Reader, winner: SideId) -> Option<String> {
        let battles = || self.episodes.iter().filter(|episode| episode.kind == Kind::Battle);
        let won = || battles().filter(|battle| battle.side == winner && battle.outcome == Outcome::Won);
        let lead = |battle: &Episode| battle.own(battle.arms).men as f32 / battle.theirs(battle.arms).men as f32;
        let (side, all, wins) = (capital(reader.narrator.side(winner)), battles().count(), won().count());
        let numbers = match () {
            _ if won().all(|battle| lead(battle) > MORE) => ", always by bringing more men to the field",
            _ if won().all(|battle| lead(battle) * MORE < 1.0) => ", always against greater numbers",
            _ => "",
        };
        let won = match (wins, all) {
            (2, 2) => "both battles".into(),
            _ if wins == all => format!("all {} battles", spelt(all)),
            _ => format!("{} of the {} battles", spelt(wins), spelt(all)),
        };
        (wins > 1).then(|| format!("{side} won {won}{numbers}."))
    }

    fn wasted_attacks(&self, reader: Reader, loser: SideId) -> Option<String> {
        let made: Vec<_> =
            self.episodes.iter().filter(|episode| episode.side == loser && episode.is_an_attack()).collect();
        let failed: Vec<_> = made.iter().filter(|attack| attack.outcome != Outcome::Won).collect();
        let [own, theirs] =
            [loser, loser.enemy()].map(|side| roughly(failed.iter().map(|attack| attack.lost[side.index()]).sum()));
        let (side, failures) = (
            capital(reader.narrator.side(loser)),
            if failed.len() == made.len() {
                "none won its ground".into()
            } else {
                format!("{} failed to win their ground", spelt(failed.len()))
            },
        );
        (failed.len() > 1).then(|| {
            format!(
                "{side} made {} serious attacks, and {failures}; those cost it {own} men, and the defenders {theirs}.",
                spelt(made.len())
            )
        })
    }

    /// How the winner's reinforcements changed the odds.
    fn numbers(&self, reader: Reader, winner: SideId) -> Option<String> {
        let last = self.episodes.iter().rfind(|episode| episode.kind == Kind::Arrival && episode.side == winner)?;
        let [before, after] = [Minutes::ZERO, last.to]
            .map(|time| [winner, winner.enemy()].map(|side| roughly(reader.arms_at(&reader.units_of(side), time).men)));
        let (side, hour) = (capital(reader.narrator.side(winner)), reader.narrator.when(last.to, Minutes::ZERO));
        Some(format!(
            "{side} began with {} men on the field against {}, and by {hour} had {} against {}.",
            before[0], before[1], after[0], after[1]
        ))
    }

    /// What each side had left when the loser gave up.
    fn last_state(&self, reader: Reader, winner: SideId) -> Option<String> {
        let retreat = self.episodes.iter().find(|episode| episode.kind == Kind::Retreat && episode.side != winner)?;
        let [own, theirs] = [winner.enemy(), winner].map(|side| reader.out_of_the_fight(side, retreat.from));
        let (he, hour) = (reader.narrator.name(retreat.officer), reader.narrator.hour(retreat.from));
        let fresh = [winner.enemy(), winner].map(|side| roughly(reader.fresh_men(side, retreat.from)));
        let reserves = reader
            .narrator
            .setting
            .kind()
            .on_land()
            .then(|| format!("; he had {} fresh men left, and they had {}", fresh[0], fresh[1]));
        Some(format!(
            "By {hour}, {own} in every hundred of {he}'s side had fallen or run, against {theirs} of the enemy's{}.",
            reserves.unwrap_or_default()
        ))
    }

    fn cut_off(&self, reader: Reader, loser: SideId) -> Option<String> {
        let is_cut = |&corps: &CommandId| {
            reader.cast[corps].side == loser
                && reader.is_a_force(corps, reader.journal.until)
                && reader.cut_off_since(corps, reader.journal.until).is_some()
        };
        let (cut, end) = (Vec::from_iter(reader.corps().filter(is_cut)), reader.journal.until);
        let names: Vec<_> = cut.iter().map(|&corps| reader.name(reader.holder(corps, end))).collect();
        let men = cut.iter().map(|&corps| reader.arms_at(&reader.units_of_corps(corps), end).men).sum();
        (reader.share(loser, men) > COUNTS_TOO)
            .then(|| format!("At the end, the beaten side's line of supply was cut behind {}.", list(&names)))
    }
}

impl Reader<'_> {
    pub fn ending(&self) -> Option<Ending> {
        self.journal
            .events
            .iter()
            .rev()
            .find_map(|event| if let What::End { ending, .. } = event.what { Some(ending) } else { None })
    }

    /// What a side was to do, and how far that had gone.
    fn aim_in_the_end(&self, side: SideId) -> String {
        let (place, until) = (self.objective(side), self.journal.until);
        let advances = self.narrator.setting.scenario.sides[side.index()].aim.advances();
        let (comer, looks) =
            (if advances { side } else { side.enemy() }, until.seconds() / self.steps(LOOK_EVERY).seconds());
        let distances = (0..=looks).filter_map(|look| self.distance_to(comer, place, self.steps(LOOK_EVERY * look)));
        let nearest = distance(distances.fold(self.narrator.setting.scenario.map.size.length(), f32::min));
        let mut days = (0..=looks).map(|look| self.taker_of(place, self.steps(LOOK_EVERY * look)));
        let how_far = match (advances, self.taker_of(place, until) == Some(comer)) {
            (true, false) if days.clone().any(|taker| taker == Some(comer)) => {
                "and it took it, but could not keep it".into()
            }
            (false, false) if days.any(|taker| taker == Some(comer)) => "and it lost it for a time".into(),
            (true, true) => "and it took it".into(),
            (false, true) => "but it lost it".into(),
            (true, false) => format!("and its army came no nearer than {nearest}"),
            (false, false) => format!("and the enemy's army came no nearer than {nearest}"),
        };
        format!("The aim of {} was to {}, {how_far}.", self.narrator.side(side), self.aim(side))
    }

    fn why_drawn(&self) -> Vec<String> {
        let Some(ending) = self.ending() else { return Vec::new() };
        let [first, second] = SideId::BOTH.map(|side| self.narrator.side(side));
        let [one, other] = SideId::BOTH.map(|side| self.out_of_the_fight(side, self.journal.until));
        let why = match ending {
            Ending::Escaped { officer } => {
                format!(
                    "It is a draw because {} got away before either side had been beaten or had gained its aim.",
                    self.narrator.name(officer)
                )
            }
            Ending::Exhaustion => format!(
                "It is a draw because, when time ran out, neither had done better by its aim than the other, and their losses were too alike: {one} in every hundred were out of the fight for {first}, and {other} for {second}."
            ),
            _ => return Vec::new(),
        };
        let aims = SideId::BOTH.into_iter().filter(|_| self.narrator.setting.kind().on_land());
        [why].into_iter().chain(aims.map(|side| self.aim_in_the_end(side))).collect()
    }

    /// An episode as a noun.
    fn deed(&self, episode: &Episode) -> String {
        let ([he, enemy], there) = (self.at_the_close(episode), self.whereabouts(episode));
        let hour = self.narrator.hour(episode.from);
        match (episode.kind, episode.outcome) {
            (Kind::Stand, _) => format!("{enemy}'s stand {there}"),
            (Kind::Attack, Outcome::Won) => format!("{he}'s capture of {}", self.narrator.place(episode.at)),
            (Kind::Attack | Kind::Charge, Outcome::Lost) => format!("the failure of {he}'s attack {there}"),
            (Kind::Attack | Kind::Charge, _) => format!("{he}'s attack {there}"),
            (Kind::Arrival, _) => format!("the coming of {he} with {} men", roughly(episode.own(episode.arms).men)),
            (Kind::Battle, Outcome::Won) => match self.ally_in(episode) {
                Some(ally) => format!("the victory of {he} and {ally} in {}", self.battle_name(episode)),
                None => format!("{he}'s victory in {}", self.battle_name(episode)),
            },
            (Kind::Battle, _) => format!("the drawn fight at {}", self.narrator.landmark(episode.at)),
            (Kind::Surrender, _) => format!("{he}'s surrender {there}"),
            (Kind::Spoils, _) if episode.theirs(episode.lost) > 0 => {
                format!("the ships that struck to {he} from {hour}")
            }
            (Kind::Spoils, _) => format!("the looting {there}"),
            _ => format!(
                "the fighting from {hour}, which cost {he} {} men and {enemy} {}",
                roughly(episode.own(episode.lost)),
                roughly(episode.theirs(episode.lost))
            ),
        }
    }

    /// In hundredths of those who have come on to the field: the fallen, the taken and the broken.
    pub fn out_of_the_fight(&self, side: SideId, time: Minutes) -> u32 {
        let came = |unit: &UnitId| {
            self.journal
                .unit(*unit, time)
                .is_some_and(|state| state.presence != crate::journal::frame::Presence::Awaited)
        };
        let units: Vec<_> = self.units_of(side).into_iter().filter(came).collect();
        let began: u32 = units.iter().map(|&unit| self.cast[unit].men).sum();
        let standing: u32 = units.iter().filter_map(|&unit| self.formed(unit, time)).map(|state| state.men).sum();
        (100.0 - 100.0 * standing as f32 / began.max(1) as f32).round() as u32
    }

    pub fn fresh_men(&self, side: SideId, time: Minutes) -> u32 {
        let formed = self
            .units_of(side)
            .into_iter()
            .filter_map(|unit| Some((self.formed(unit, time)?.men, self.cast[unit].men)));
        formed.filter(|&(men, began)| men as f32 >= (1.0 - FRESH) * began as f32).map(|(men, _)| men).sum()
    }
}
