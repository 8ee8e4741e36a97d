//! The moments on which a campaign's great battle turned, as its record has them.

use crate::{
    journal::{
        Event, What,
        event::{BattleResult, CorpsReturn, Fate},
        frame::Doing,
        question::{Choice, Phase, Question, Wing},
    },
    report::{
        story::{Episode, Outcome, Reader},
        weight::ONE_FIELD,
    },
    rules::{
        Minutes, Point,
        measure::{least, right_of, toward},
        troops::Arm,
    },
    scenario::cast::{CommandId, OfficerId, SideId, UnitId},
};

const LOOK_EVERY: Minutes = Minutes::new(30);
/// Of a battle's losses: in an attack that is told, between two looks for the fighting to be going on, and in a stretch
/// of such fighting that is told.
const AN_ATTACK: f32 = 0.04;
const GOING_ON: f32 = 0.005;
const A_FIREFIGHT: f32 = 0.12;
const MOST_ATTACKS: usize = 5;
/// Of the men that a side had engaged, for an attack to be told whatever it cost.
const A_BLOW: f32 = 0.3;
/// A battle that is decided so long after dusk was taken up again next day.
const A_NIGHT: Minutes = Minutes::new(6 * 60);
/// Of the men that a side had engaged, for a corps's coming or its breaking to be told; and the most of each, for a side.
const A_PART: f32 = 0.12;
const MOST_OF_A_KIND: usize = 2;
/// Of a unit's men, for one that never struck a blow to have been in the fight.
const HIT: f32 = 0.1;
/// Of those that a corps had in a battle, for their breaking to be its own.
const THE_BULK: f32 = 0.7;
/// A corps comes up if it was so many metres off at the first shots, and is in action no sooner than this.
const FROM_AFAR: (f32, Minutes) = (6000.0, Minutes::new(120));
/// Before a corps broke, in which the blows that it took are counted.
const THE_CRISIS: Minutes = Minutes::new(120);
/// The cosine of a blow that comes in flank, and the share of them that make it a flank attack.
const IN_FLANK: (f32, f32) = (0.3, 0.4);
/// Of a line's men, beyond which a place is on its wing; and how nearly they face one way, for it to be a line.
const A_WING: f32 = 0.3;
const A_LINE: f32 = 0.5;

/// Its first attack may set out before the first shots.
pub fn beginning(battle: &Episode) -> Minutes {
    battle.parts.iter().map(|part| part.from).fold(battle.from, Minutes::min)
}

pub enum Turn<'a> {
    /// As it sets out, and when it is over.
    Attack(&'a Episode),
    Issue(&'a Episode),
    /// Fighting with no attack that is told, and the corps that suffered most with the one that it faced.
    Firefight {
        until: Minutes,
        lost: [u32; 2],
        hottest: Option<[CommandId; 2]>,
    },
    ComesUp {
        corps: CommandId,
        men: u32,
    },
    /// Half of its men who were engaged are out of the fight.
    Breaks {
        corps: CommandId,
        men: u32,
        wing: Option<Wing>,
        by: Option<CommandId>,
        in_flank: bool,
    },
    /// A commander's new plan, a retreat that he orders to no end, his fall or his surrender, or a night that settles nothing.
    Event(&'a Event),
}

pub struct Moment<'a> {
    pub at: Minutes,
    pub turn: Turn<'a>,
}

pub struct Course<'a> {
    reader: Reader<'a>,
    pub battle: &'a Episode,
    pub result: &'a BattleResult,
    /// Of each side's senior officer on the field.
    posts: [CommandId; 2],
    engaged: Vec<UnitId>,
    /// When the beaten commander gave the word to go.
    pub given_up: Option<Minutes>,
}

impl<'a> Course<'a> {
    /// Nothing unless it is a battle.
    pub fn of(reader: Reader<'a>, battle: &'a Episode) -> Option<Self> {
        let What::BattleOver(result) = &reader.cause_of(battle)?.what else { return None };
        let posts = SideId::BOTH.map(|side| {
            let he = if side == battle.side { Some(battle.officer) } else { battle.against };
            let post = he
                .and_then(|he| [battle.to, battle.from].into_iter().find_map(|then| reader.journal.post_of(he, then)));
            post.map(|(post, _)| post).or(reader.cast.armies(side).next()).unwrap_or(CommandId(0))
        });
        let took_part = |&unit: &UnitId| {
            let men = reader.present(unit, battle.from).map_or(u32::MAX, |state| state.men);
            reader.has_struck(unit, battle.from, battle.to)
                || reader.lost(unit, battle.from, battle.to) as f32 > HIT * men as f32
        };
        let engaged =
            result.returns.iter().flat_map(|each| reader.units_of_corps(each.corps)).filter(took_part).collect();
        let during = reader.journal.events_between(battle.from, battle.to).iter().rev();
        let phases = during.filter_map(|event| match event.what {
            What::Phase { phase, .. } if reader.post_in(event) == Some(battle.theirs(posts)) => {
                Some((event.minute, phase))
            }
            _ => None,
        });
        // He may have given the word more than once, and may have turned at bay since.
        let retreats =
            phases.skip_while(|(_, phase)| *phase != Phase::Retreat).take_while(|(_, phase)| *phase == Phase::Retreat);
        let given_up = retreats.last().map(|(time, _)| time).filter(|_| battle.outcome == Outcome::Won);
        Some(Self { reader, battle, result, posts, engaged, given_up })
    }

    pub fn decided(&self) -> Minutes {
        self.given_up.unwrap_or(self.battle.to)
    }

    pub fn post(&self, side: SideId) -> CommandId {
        self.posts[side.index()]
    }

    /// Who commanded a side on the field at a moment.
    pub fn chief(&self, side: SideId, time: Minutes) -> &'a str {
        self.reader.name(self.reader.holder(self.post(side), time))
    }

    /// Whether it made or met an attack that is told.
    pub fn is_in_an_attack(&self, corps: CommandId) -> bool {
        let is_his = |attack: &&Episode| {
            [Some(attack.officer), attack.against].into_iter().flatten().any(|he| self.led(corps, he, attack))
        };
        self.attacks().iter().any(is_his)
    }

    /// Whether it fought, or most of its corps did.
    pub fn has_had_a_part(&self, unit: UnitId) -> bool {
        let (corps, men) = (self.corps_of(unit), |units: &[UnitId]| self.reader.arms_at(units, self.battle.from).men);
        let is_mostly_in = |each: &&CorpsReturn| 2 * each.men > men(&self.reader.units_of_corps(corps));
        self.engaged.contains(&unit) || self.result.returns.iter().filter(is_mostly_in).any(|each| each.corps == corps)
    }

    pub fn was_engaged(&self, unit: UnitId) -> bool {
        self.engaged.contains(&unit)
    }

    /// What each side had lost when it was decided. With what came after, the beaten side's makes up its whole loss.
    pub fn lost_by_the_decision(&self) -> [u32; 2] {
        let (mut lost, beaten) = (self.toll((self.battle.from, self.decided())), self.battle.side.enemy().index());
        let later = self.attacks().into_iter().filter(|attack| attack.from >= self.decided());
        let after = self.lost_in_retreat() + later.map(|attack| attack.lost[beaten]).sum::<u32>();
        lost[beaten] = self.battle.lost[beaten].saturating_sub(after);
        lost
    }

    /// A commander's own, or the greatest of the day, has a section to itself, unless the day was decided by then.
    pub fn is_a_main(&self, attack: &Episode) -> bool {
        let is_a_chiefs = |post: &CommandId| self.reader.holder(*post, attack.from) == attack.officer;
        let is_the_greatest = || self.attacks().iter().all(|other| other.weight <= attack.weight);
        attack.from < self.decided() && (self.posts.iter().any(is_a_chiefs) || is_the_greatest())
    }

    fn led(&self, corps: CommandId, he: OfficerId, attack: &Episode) -> bool {
        self.reader.journal.post_of(he, attack.from).is_some_and(|(post, _)| self.reader.corps_of(post) == corps)
    }

    fn corps_of(&self, unit: UnitId) -> CommandId {
        self.reader.corps_of(self.reader.cast[unit].command)
    }

    fn units_of(&self, corps: CommandId) -> Vec<UnitId> {
        self.engaged.iter().copied().filter(|&unit| self.corps_of(unit) == corps).collect()
    }

    /// Those that brought a good part of their side's men, the largest first.
    fn great_corps(&self, side: SideId) -> Vec<(CommandId, u32)> {
        let his = self.result.returns.iter().filter(|each| self.reader.cast[each.corps].side == side);
        let mut all: Vec<_> = his.map(|each| (each.corps, each.men)).collect();
        all.retain(|&(_, men)| men as f32 >= A_PART * self.result.men[side.index()] as f32);
        all.sort_by_key(|&(_, men)| std::cmp::Reverse(men));
        all
    }

    /// Up to the decision.
    fn looks(&self) -> impl Iterator<Item = Minutes> + Clone {
        let end = self.decided();
        std::iter::successors(Some(self.battle.from), move |&time| (time < end).then(|| end.min(time + LOOK_EVERY)))
    }

    /// The part of a side's line that a place is on, if the side has a line.
    pub fn wing(&self, side: SideId, place: Point, time: Minutes) -> Option<Wing> {
        let cast = self.reader.cast;
        let foot = self.engaged.iter().filter(|&&unit| cast[unit].side == side && cast[unit].troops.arm == Arm::Foot);
        let line = foot.filter_map(|&unit| self.reader.formed(unit, time));
        let line: Vec<_> = line.filter(|state| state.at.point().distance(place) < FROM_AFAR.0).collect();
        let men: f32 = line.iter().map(|state| state.men as f32).sum();
        let facing = line.iter().map(|state| state.facing.way() * state.men as f32).sum::<Point>() / men;
        let to_the_left = line.iter().filter(|state| (state.at.point() - place).dot(right_of(facing)) < 0.0);
        let share = to_the_left.map(|state| state.men as f32).sum::<f32>() / men;
        (facing.length() > A_LINE).then_some(match share {
            ..A_WING => Wing::Left,
            _ if share > 1.0 - A_WING => Wing::Right,
            _ => Wing::Centre,
        })
    }

    /// The corps that struck most at some troops, and whether they were much struck in flank.
    fn assailant(&self, units: &[UnitId], (from, to): (Minutes, Minutes)) -> (Option<CommandId>, bool) {
        let (journal, mut blows) = (self.reader.journal, Vec::new());
        for &enemy in &self.engaged {
            for &(time, state) in journal.units[enemy.index()].between(from, to) {
                let (Doing::Firing(target) | Doing::Charging(target)) = state.doing else { continue };
                let struck = self.reader.formed(target, time).filter(|_| units.contains(&target));
                let bearing = struck.map(|it| toward(it.at.point(), state.at.point()).dot(it.facing.way()));
                blows.extend(bearing.map(|bearing| (self.corps_of(enemy), bearing < IN_FLANK.0)));
            }
        }
        let count = |corps: CommandId| blows.iter().filter(|(by, _)| *by == corps).count();
        let most = self.result.returns.iter().map(|each| each.corps).find(|&corps| 2 * count(corps) > blows.len());
        (most, blows.iter().filter(|(_, in_flank)| *in_flank).count() as f32 > IN_FLANK.1 * blows.len() as f32)
    }

    fn lost(&self, units: &[UnitId], (from, to): (Minutes, Minutes)) -> u32 {
        units.iter().map(|&unit| self.reader.lost(unit, from, to)).sum()
    }

    fn toll(&self, times: (Minutes, Minutes)) -> [u32; 2] {
        SideId::BOTH.map(|side| {
            let his: Vec<_> =
                self.engaged.iter().copied().filter(|&unit| self.reader.cast[unit].side == side).collect();
            self.lost(&his, times).min(self.battle.lost[side.index()])
        })
    }

    fn share(&self, lost: [u32; 2]) -> f32 {
        lost.iter().sum::<u32>() as f32 / self.battle.lost.iter().sum::<u32>() as f32
    }

    /// It was the victor's, and was going in when the enemy gave up the field.
    pub fn is_decisive(&self, attack: &Episode) -> bool {
        let is_called_off = |time| {
            self.reader.journal.events_between(attack.from, time).iter().any(|event| {
                matches!(event.what, What::Phase { officer, phase: Phase::Hold | Phase::Retreat } if officer == attack.officer)
            })
        };
        attack.side == self.battle.side
            && self.given_up.is_some_and(|time| (attack.from..=attack.to).contains(&time) && !is_called_off(time))
    }

    /// The greatest, in their order.
    pub fn attacks(&self) -> Vec<&'a Episode> {
        let is_heavy =
            |attack: &Episode| attack.own(attack.arms).men as f32 > A_BLOW * attack.own(self.battle.arms).men as f32;
        // After the word to go, only a blow at those who have stayed is more than a part of the pursuit.
        let is_great = |attack: &&Episode| match attack.from < self.decided() {
            true => self.share(attack.lost) >= AN_ATTACK || is_heavy(attack),
            false => attack.side == self.battle.side && self.share(attack.lost) >= AN_ATTACK && is_heavy(attack),
        };
        let mut attacks: Vec<_> = self.battle.parts.iter().filter(is_great).collect();
        attacks.sort_by(|a, b| self.is_decisive(b).cmp(&self.is_decisive(a)).then(b.weight.total_cmp(&a.weight)));
        attacks.truncate(MOST_ATTACKS);
        attacks.sort_by_key(|attack| attack.from);
        attacks
    }

    /// With what the retreat cost the beaten side. Men leave the ranks who are back by nightfall, so the parts are kept
    /// from adding up to more than the whole.
    fn firefights(&self) -> (Vec<Moment<'a>>, u32) {
        let attacks = self.attacks();
        let mut left =
            [0, 1].map(|side| self.battle.lost[side].saturating_sub(attacks.iter().map(|it| it.lost[side]).sum()));
        let mut share_out = |lost: [u32; 2]| {
            let men = [0, 1].map(|side| lost[side].min(left[side]));
            left = [0, 1].map(|side| left[side] - men[side]);
            men
        };
        let is_untold = |&(from, to): &(Minutes, Minutes)| {
            attacks.iter().all(|attack| attack.to <= from || attack.from >= to)
                && self.share(self.toll((from, to))) > GOING_ON
        };
        let looks: Vec<_> = self.looks().zip(self.looks().skip(1)).filter(is_untold).collect();
        let runs = looks.chunk_by(|one, next| one.1 == next.0).map(|run| (run[0].0, run[run.len() - 1].1));
        let mut moments = Vec::new();
        for times @ (from, to) in
            runs.filter(|&(from, to)| to - from >= Minutes::HOUR && self.share(self.toll((from, to))) > A_FIREFIGHT)
        {
            let all = self.result.returns.iter().map(|each| each.corps);
            let worst = least(all, |&corps| -(self.lost(&self.units_of(corps), times) as f32));
            let hottest = worst.and_then(|corps| Some([corps, self.assailant(&self.units_of(corps), times).0?]));
            let lost = share_out(self.toll(times));
            moments.extend(
                (!lost.contains(&0)).then_some(Moment { at: from, turn: Turn::Firefight { until: to, lost, hottest } }),
            );
        }
        (moments, self.battle.theirs(share_out(self.toll((self.decided(), self.battle.to)))))
    }

    /// Whether little of its loss had been suffered by then.
    pub fn has_hardly_begun(&self, time: Minutes) -> bool {
        self.share(self.toll((self.battle.from, time))) < A_FIREFIGHT
    }

    /// His decision not to stand, or not to keep the field, in the hour before a retreat.
    pub fn loses_heart(&self, officer: OfficerId, time: Minutes) -> Option<&'a Event> {
        let his = self.reader.journal.of_officer(officer, time).rev();
        his.take_while(|event| time - event.minute < Minutes::HOUR).find(|event| {
            matches!(
                event.what,
                What::Decision {
                    question: Question::KeepTheField { .. } | Question::Stand { .. },
                    choice: Choice::No,
                    ..
                }
            )
        })
    }

    /// Whether a retreat that was ordered then was called off again.
    pub fn turns_back(&self, officer: OfficerId, time: Minutes) -> bool {
        self.reader.journal.events_between(time, self.battle.to).iter().any(|event| {
            matches!(event.what, What::Phase { officer: he, phase } if he == officer && phase != Phase::Retreat)
                && event.minute > time
        })
    }

    /// Whether the victor had ordered a retreat too, and called it off.
    pub fn victor_turned_back(&self) -> bool {
        let during = self.reader.journal.events_between(self.battle.from, self.battle.to);
        during.iter().any(|event| match event.what {
            What::Phase { officer, phase: Phase::Retreat } => {
                self.reader.post_in(event) == Some(self.post(self.battle.side))
                    && self.turns_back(officer, event.minute)
            }
            _ => false,
        })
    }

    pub fn lost_in_retreat(&self) -> u32 {
        self.firefights().1
    }

    /// The armies that fought for a side besides its commander's own, if they brought a good part of its men.
    pub fn allies(&self, side: SideId) -> Vec<(CommandId, u32)> {
        self.reader.allies(self.result, self.post(side))
    }

    /// Of a corps, or of an ally's whole army.
    fn comes_up(&self, (corps, men): (CommandId, u32)) -> Option<Moment<'a>> {
        let is_his = |&unit: &UnitId| self.reader.is_under(self.reader.cast[unit].command, corps);
        let (units, start) = (Vec::from_iter(self.engaged.iter().copied().filter(is_his)), self.battle.from);
        self.reader.centre(&units, start).filter(|at| at.distance(self.battle.at) > FROM_AFAR.0)?;
        let is_in_action = |&time: &Minutes| {
            4 * units.iter().filter(|&&unit| self.reader.has_struck(unit, start, time)).count() >= units.len()
        };
        let time = self.looks().find(is_in_action).filter(|&time| time - start >= FROM_AFAR.1)?;
        let has_attacked = self.attacks().iter().any(|it| it.from < time && self.led(corps, it.officer, it));
        (!has_attacked).then_some(Moment { at: time, turn: Turn::ComesUp { corps, men } })
    }

    fn breaks(&self, (corps, returned): (CommandId, u32)) -> Option<Moment<'a>> {
        let (reader, units) = (self.reader, self.units_of(corps));
        let standing = |time| units.iter().filter_map(|&unit| reader.formed(unit, time)).map(|it| it.men).sum::<u32>();
        let men = Some(standing(self.battle.from)).filter(|&men| men as f32 > THE_BULK * returned as f32)?;
        let time = self.looks().find(|&time| 2 * standing(time) < men)?;
        let before = (time - THE_CRISIS).max(self.battle.from);
        let wing = reader.centre(&units, before).and_then(|at| self.wing(reader.cast[corps].side, at, before));
        let (by, in_flank) = self.assailant(&units, (before, time));
        Some(Moment { at: time, turn: Turn::Breaks { corps, men, wing, by, in_flank } })
    }

    fn is_news(&self, event: &Event) -> bool {
        let (reader, post) = (self.reader, || self.reader.post_in(event));
        let is_in_it = || post().is_some_and(|post| self.result.armies.contains(&reader.army_of(post)));
        match event.what {
            What::Decision { question: Question::Course, .. } => {
                let is_a_chief = |post: CommandId| self.posts.contains(&post) || self.result.armies.contains(&post);
                event.minute < self.decided() && post().is_some_and(is_a_chief)
            }
            What::Decision { question: Question::Design, choice: Choice::AidAlly { at }, .. } => {
                at.distance(self.battle.at) < ONE_FIELD
                    && event.minute < self.decided()
                    && post().is_some_and(|post| !self.posts.contains(&post))
            }
            What::Phase { phase: Phase::Retreat, .. } => {
                let is_the_last = post() == Some(self.battle.theirs(self.posts))
                    && self.given_up.is_some_and(|time| time <= event.minute);
                post().is_some_and(|post| self.posts.contains(&post)) && !is_the_last
            }
            What::Falls { fate: Fate::Wounded { .. }, .. } => false,
            What::Falls { officer, .. } => {
                reader.narrator.depth(officer) <= 1 && is_in_it() && event.at.distance(self.battle.at) < 2.0 * ONE_FIELD
            }
            What::Succeeds { command, .. } => self.result.armies.contains(&command),
            What::Capitulates { honours, .. } => !honours && is_in_it(),
            What::Dusk => self.decided() - event.minute > A_NIGHT && event.minute > self.battle.from,
            _ => false,
        }
    }

    /// In their order.
    pub fn moments(&self) -> Vec<Moment<'a>> {
        let attack = |it: &'a Episode| {
            let over = it.to.max(it.from + Minutes::new(1));
            [Moment { at: it.from, turn: Turn::Attack(it) }, Moment { at: over, turn: Turn::Issue(it) }]
        };
        let event = |event: &'a Event| Moment { at: event.minute, turn: Turn::Event(event) };
        let events = self.reader.journal.events_between(beginning(self.battle), self.battle.to).iter();
        let mut moments: Vec<_> = events.filter(|event| self.is_news(event)).map(event).collect();
        for side in SideId::BOTH {
            let corps = self.great_corps(side).into_iter();
            let own = corps
                .clone()
                .filter(|&(corps, _)| self.reader.cast[corps].superior == Some(self.reader.army_of(self.post(side))));
            moments.extend(own.filter_map(|corps| self.comes_up(corps)).take(MOST_OF_A_KIND));
            moments.extend(self.allies(side).into_iter().filter_map(|army| self.comes_up(army)));
            let most = if side == self.battle.side { 1 } else { MOST_OF_A_KIND };
            // One that beats off an attack, keeps up its own or rallies to make another has not broken for good.
            let is_for_good = |&(corps, ref broke): &(CommandId, Moment)| {
                let belies = |it: &&Episode| it.from >= broke.at || (it.to > broke.at && it.outcome != Outcome::Lost);
                let holds = |it: &Episode| {
                    it.outcome == Outcome::Lost
                        && it.to >= broke.at
                        && it.against.is_some_and(|he| self.led(corps, he, it))
                };
                !self.attacks().into_iter().any(|it| (belies(&it) && self.led(corps, it.officer, it)) || holds(it))
            };
            let broken = corps.filter_map(|corps| Some((corps.0, self.breaks(corps)?)));
            moments.extend(broken.filter(is_for_good).map(|(_, broke)| broke).take(most));
        }
        moments.extend(self.attacks().into_iter().flat_map(attack).chain(self.firefights().0));
        moments.sort_by_key(|moment| match moment.turn {
            Turn::Issue(_) => (moment.at, 0),
            Turn::Attack(_) | Turn::Firefight { .. } => (moment.at, 2),
            _ => (moment.at, 1),
        });
        moments
    }
}
