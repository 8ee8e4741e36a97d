//! The pages of the sheet.

use super::{
    bases::Stand,
    collection::{Base, Collection},
    field::Battlefield,
};
use crate::{
    journal::{Event, What, frame::Presence},
    report::{
        narrator::Narrator,
        paper::{Label, Passage, plate::Plate, row},
        words::{self, capital, count, roughly, signed},
    },
    rules::{Minutes, Point, ratings::Skill, reaction::Nerve, rulebook::ByArm, troops::Arm},
    scenario::cast::{CommandId, SideId},
};

/// Tenths of fatigue from which a base is marked as tired.
const TIRED: f32 = 4.0;

pub struct Sheet<'a> {
    pub narrator: Narrator<'a>,
    pub field: Battlefield<'a>,
    pub collection: Collection,
    /// What a base stands for, and its front in centimetres.
    pub size: ByArm<f32>,
    pub front: f32,
    pub stands: [Vec<Stand<'a>>; 2],
}

impl Sheet<'_> {
    /// The second side's numbers begin at the next hundred.
    pub fn numbered(&self, side: SideId) -> impl Iterator<Item = (usize, &Stand<'_>)> {
        (1 + side.index() * (self.stands[0].len() / 100 + 1) * 100..).zip(&self.stands[side.index()])
    }

    fn all(&self) -> impl Iterator<Item = (usize, &Stand<'_>)> {
        SideId::BOTH.into_iter().flat_map(|side| self.numbered(side))
    }

    fn leader(&self, id: CommandId) -> &str {
        let Battlefield { recording, time, .. } = self.field;
        recording.cast
            [recording.journal.posting(id, time).map_or(recording.cast[id].officer, |posting| posting.officer)]
        .short_name()
    }

    pub fn name(&self, stand: &Stand) -> String {
        let cast = &self.field.recording.cast;
        match stand.units[..] {
            [(unit, _)] if self.collection.base == Base::Battalion => cast[unit].name.clone(),
            _ => self.leader(stand.command).into(),
        }
    }

    fn grade(&self, stand: &Stand) -> &str {
        let worth = stand.mean(|state| f32::from(state.training).midpoint(state.morale.into()));
        self.field
            .recording
            .setting
            .rules
            .tabletop
            .grades
            .iter()
            .find(|(from, _)| worth >= *from)
            .map_or("", |(_, grade)| grade)
    }

    pub fn troops(&self, stand: &Stand) -> String {
        let (cast, strength) = (&self.field.recording.cast, stand.strength());
        let light = 2 * stand.units.iter().filter(|(unit, _)| cast[*unit].troops.light).count() > stand.units.len();
        let figures =
            self.collection.men_a_figure.map(|ratio| format!(" ({} fig.)", ((strength + ratio / 2) / ratio).max(1)));
        match stand.arm {
            Arm::Guns => format!("{strength} gun{}", if strength == 1 { "" } else { "s" }),
            arm => format!(
                "{} {}{}{}",
                roughly(strength),
                if light { "light " } else { "" },
                words::arm(arm),
                figures.unwrap_or_default()
            ),
        }
    }

    fn whereabouts(&self, stand: &Stand) -> String {
        let square = self.field.nearest_square(stand.at());
        let wavers = stand.mean(|state| f32::from(u8::from(state.nerve != Nerve::Steady))) > 0.5;
        match () {
            _ if stand.comes_in > Minutes::ZERO => {
                let (earliest, (leeway, chance)) = (self.field.time + stand.comes_in, self.field.doubt(stand.command));
                let hours = match [earliest, earliest + leeway].map(|time| self.narrator.clock(time)) {
                    [first, last] if first == last => format!("at {first}"),
                    [first, last] => format!("between {first} and {last}"),
                };
                let odds = if chance < 1.0 { format!(", on a {:.0}% chance", chance * 100.0) } else { String::new() };
                format!("{square} {hours}{odds}")
            }
            _ if wavers => format!("{square}, shaken"),
            _ if stand.mean(|state| state.fatigue.into()) >= TIRED => format!("{square}, tired"),
            _ => square,
        }
    }

    pub fn table(&self) -> Vec<Passage> {
        let Battlefield { recording, time, table, centre, extent, metres_a_centimetre: scale, .. } = self.field;
        let (narrator, scenario, (unit, centimetres, square)) =
            (self.narrator, &recording.setting.scenario, table.measures());
        let plan = || Plate::new(recording, time, centre, extent).with_grid(square * scale);
        let mut deployment = plan();
        for (number, stand) in self.all().filter(|(_, stand)| stand.comes_in == Minutes::ZERO) {
            deployment.base(stand.command, stand.arm, (stand.at(), stand.facing()), self.front * scale, number);
        }
        let so_far = recording.journal.events_until(time);
        let fog = so_far
            .iter()
            .rfind(|event| matches!(event.what, What::Fog { .. }))
            .filter(|event| event.what == What::Fog { lifted: false });
        let weather = so_far.iter().rfind(|event| matches!(event.what, What::Weather { .. }));
        let weather: String = weather.into_iter().chain(fog).map(|event| narrator.sentence(event) + " ").collect();
        let fitting =
            ((scale * recording.setting.rules.tabletop.men_a_figure_for_a_metre / 10.0).round() as u32).max(1) * 10;
        let figures = match self.collection.men_a_figure {
            Some(ratio) => format!(
                "A figure stands for {ratio} men; at about {fitting}, figures 15 mm wide in two ranks fill the true fronts. "
            ),
            None => String::new(),
        };
        let needs = SideId::BOTH.map(|side| {
            let [foot, horse, guns] = [Arm::Foot, Arm::Horse, Arm::Guns]
                .map(|arm| self.stands[side.index()].iter().filter(|stand| stand.arm == arm).count());
            format!(
                "{}: {} bases, {foot} of foot, {horse} of horse and {guns} of guns. ",
                capital(narrator.side(side)),
                foot + horse + guns
            )
        });
        vec![
            Passage::Text(format!(
                "The table is {:.0} by {:.0} {unit}, in squares of {:.0} {unit}, and 1 {unit} is {:.0} m. A base is {:.0} mm wide, and stands for about {} foot, {} horse or {:.0} guns. {figures}{}{weather}Night falls at {}.",
                table.size.x / centimetres,
                table.size.y / centimetres,
                square / centimetres,
                scale * centimetres,
                self.front * 10.0,
                roughly(self.size.foot as u32),
                roughly(self.size.horse as u32),
                self.size.guns,
                needs.concat(),
                narrator.clock(recording.setting.daylight.end + Minutes::DAY - scenario.starts.time_of_day()),
            )),
            Passage::Picture {
                svg: plan().plain(),
                caption: "The terrain, with north at the top. Each shade of brown is one step of hill.".into(),
            },
            Passage::Picture {
                svg: deployment.plain(),
                caption: "Where each base stands. Horse have a pale corner, and guns a barrel.".into(),
            },
        ]
    }

    pub fn order_of_battle(&self) -> Vec<Passage> {
        let mut blocks = vec![Passage::Page("The order of battle".into())];
        let tables = SideId::BOTH.map(|side| {
            let (mut rows, mut under) =
                (vec![row(["No.", &capital(self.narrator.side(side)), "Troops", "Grade", "Square"])], None);
            for (number, stand) in self.numbered(side) {
                let corps = self.corps(stand.command);
                if under.replace(corps) != Some(corps) {
                    rows.push(vec![capital(&self.narrator.cast[corps].name)]);
                }
                rows.push(vec![
                    number.to_string(),
                    self.name(stand),
                    self.troops(stand),
                    self.grade(stand).into(),
                    self.whereabouts(stand),
                ]);
            }
            rows
        });
        let grades: Vec<_> =
            self.field.recording.setting.rules.tabletop.grades.iter().map(|(_, grade)| grade.as_str()).collect();
        blocks.push(Passage::Text(format!(
            "The grades, from the best: {}. A base with an hour may enter then, at the earliest, by that square.",
            grades.join(", ")
        )));
        blocks.push(Passage::Columns(tables.into()));
        blocks
    }

    /// The command that has it, just under its army's commander; or his own.
    pub fn corps(&self, id: CommandId) -> CommandId {
        let cast = self.narrator.cast;
        cast.chain(id).find(|&each| cast.chain(each).count() <= 2).unwrap_or(id)
    }

    /// Those with a base under them, in order.
    pub fn commanders(&self, side: SideId) -> Vec<CommandId> {
        let cast = self.narrator.cast;
        let has_troops = |id: &CommandId| {
            self.stands[side.index()].iter().any(|stand| cast.chain(stand.command).any(|each| each == *id))
        };
        cast.armies(side)
            .flat_map(|army| std::iter::once(army).chain(cast[army].subordinates.iter().copied()))
            .filter(has_troops)
            .collect()
    }

    pub fn orders(&self) -> Vec<Passage> {
        let Battlefield { recording, time, .. } = self.field;
        let (narrator, cast, journal) = (self.narrator, &recording.cast, &recording.journal);
        let mut blocks = vec![Passage::Page("The commanders' orders".into())];
        blocks.push(Passage::Text(
            "Strategy, Command, Offence, Defence, Initiative and Tenacity run from 2 to 12, and 7 is ordinary.".into(),
        ));
        for side in SideId::BOTH {
            let mut rows = vec![row([
                &capital(narrator.side(side)),
                "S",
                "C",
                "O",
                "D",
                "I",
                "T",
                "Morale",
                "Square",
                "He is to",
            ])];
            for (id, posting) in
                self.commanders(side).into_iter().filter_map(|id| Some((id, journal.posting(id, time)?)))
            {
                let ratings = journal.ratings(cast, posting.officer, time);
                let square = journal.places[id.index()].at(time).and_then(|spot| self.field.square(spot.point()));
                let mut cells = vec![self.leader(id).to_owned()];
                cells.extend(Skill::SCODIT.map(|skill| ratings[skill].to_string()));
                cells.extend([
                    signed(ratings.morale_modifier(&recording.setting.rules)),
                    square.filter(|_| posting.presence == Presence::Present).unwrap_or("later".into()),
                    match posting.presence {
                        _ if !self.field.shows_orders_of(side) => "not known".into(),
                        Presence::Awaited => "come to the field".into(),
                        _ => self.intention(id).unwrap_or_else(|| narrator.mission(&posting.mission, time)),
                    },
                ]);
                rows.push(cells);
            }
            blocks.push(Passage::Table(rows));
        }
        blocks
    }

    /// The course that an army's commander has chosen, or all the steps of a drawn order, as they were understood.
    fn intention(&self, id: CommandId) -> Option<String> {
        let (narrator, time, journal) = (self.narrator, self.field.time, &self.field.recording.journal);
        let officer = journal.posting(id, time)?.officer;
        let settles = |event: &&Event| {
            event.what.officer() == Some(officer)
                && (narrator.is_plan(event)
                    || matches!(event.what, What::Plan { .. } | What::OrderRead { understood: Some(_), .. }))
        };
        match &journal.of_officer(officer, time).rfind(settles)?.what {
            What::Decision { question, choice, .. } => Some(narrator.choice(*question, *choice)),
            What::OrderRead { understood: Some(first), then, .. } => {
                first.drawn.then(|| narrator.steps(first, then, time))
            }
            _ => Some("see the orders below carried out".into()),
        }
    }

    pub fn result(&self, at: Point) -> Vec<Passage> {
        let tables = SideId::BOTH.map(|side| {
            let mut rows = vec![row([&capital(self.narrator.side(side)), "Bases", "Men", "Men lost"])];
            for id in self.commanders(side) {
                let (numbers, men): (Vec<_>, Vec<_>) = self
                    .numbered(side)
                    .filter(|(_, stand)| self.corps(stand.command) == id)
                    .map(|(number, stand)| (number, stand.men()))
                    .unzip();
                let bases = match numbers[..] {
                    [] => continue,
                    [only] => only.to_string(),
                    [first, .., last] => format!("{first}–{last}"),
                };
                rows.push(vec![self.leader(id).into(), bases, count(men.iter().sum()), String::new()]);
            }
            rows
        });
        let example = SideId::BOTH.into_iter().filter_map(|side| self.stands[side.index()].last());
        let example: Vec<_> = example
            .map(|stand| {
                format!("\"{}\": 0", self.narrator.cast[self.narrator.cast[self.corps(stand.command)].officer].id)
            })
            .collect();
        vec![
            Passage::Section("The result".into()),
            Passage::Columns(tables.into()),
            Passage::Text("Enter it in the window at this same moment, under Table, by base if you like. At the command line, fill in the winner, the hours, and the men that each command lost; or give each side's as lost: (0, 0). Add prisoners: (0, 0), guns: (0, 0) and killed: [] as you need them.".into()),
            Passage::Aside(format!(
                "scodit branch RECORDING --at {} --do 'Tabletop(at: ({:.0}, {:.0}), winner: \"…\", by_command: {{{}}}, lasted: \"6h\")'",
                self.field.time, at.x, at.y, example.join(", ")
            )),
        ]
    }

    pub fn labels(&self) -> Vec<Passage> {
        let label = |(number, stand): (usize, &Stand)| Label {
            colour: self.field.recording.colour(stand.command),
            lines: [
                format!("{number} {}", self.name(stand)),
                self.troops(stand),
                format!("{}, {}", self.grade(stand), self.leader(self.corps(stand.command))),
            ],
        };
        vec![Passage::Page("Labels to cut out".into()), Passage::Labels(self.all().map(label).collect())]
    }
}
