//! An army's commander sets his outlook out on the map, and tries each design on it.

use crate::{
    journal::{
        forecast::{Prospect, Reply},
        option::{ScoredOption, Stroke},
        question::Choice,
    },
    rules::{
        Point,
        combat::Quality,
        keys::Consideration as For,
        measure::toward,
        ratings::{AVERAGE, Skill},
        troops::Arm,
    },
    scenario::cast::CommandId,
    sim::generals::{
        exercise::{
            ENEMY, OWN,
            campaign::{self, Aim, Body, Errand, Scheme, Theatre},
        },
        knowledge::{
            force::Part,
            outlook::{EnemyGroup, Outlook, goal_of},
        },
    },
};

/// The most of the enemy's groups that are put down one by one. The rest go with those whom he cannot place.
const MOST_GROUPS: usize = 5;
/// Metres from its middle to which an enemy is drawn.
const DRAWN: f32 = 4000.0;

/// A design, with what the choice alone does not say of it.
#[derive(Clone, Copy, Debug)]
pub struct Draft {
    pub choice: Choice,
    /// The column that is to hold an enemy in play.
    pub wing: Option<CommandId>,
    /// How many men a defender is worth where he means to stand.
    pub ground: f32,
}

impl From<Choice> for Draft {
    fn from(choice: Choice) -> Self {
        Self { choice, wing: None, ground: 1.0 }
    }
}

pub struct StaffMap<'a> {
    pub outlook: &'a Outlook<'a>,
    theatre: Theatre<'a>,
    likeliest: Reply,
}

fn own_bodies(outlook: &Outlook) -> Vec<Body> {
    let (rules, roads) = (outlook.rules, outlook.terrain.road_map());
    let column = |part: &Part| {
        let posts = outlook.posts.get(part.command.index()).filter(|post| post.army != part.command);
        let brigades = posts.into_iter().flat_map(|post| &post.branch).map(|id| &outlook.posts[id.index()]);
        let parts = brigades.map(|post| (post.men as f32, post.guns as f32, post.quality));
        let body = Body::new(rules, roads.locate(part.force.at), part.force.men.midpoint(part.force.fit), parts);
        Body {
            arm: part.arm,
            worth: body.worth * (1.0 - rules.campaign_exercise.empty_wagons_cost * outlook.without_powder),
            disorder: part.force.disorder.max(outlook.disorder),
            bread: body.bread * (1.0 - outlook.starving),
            is_an_army: Some(part.command) != outlook.scouts || outlook.columns.len() == 1,
            ..body
        }
    };
    let mut bodies: Vec<_> = outlook.columns.iter().map(column).collect();
    let worth = bodies.iter().map(|body| body.worth * body.men).sum::<f32>() / outlook.men.max(1.0);
    bodies.extend(outlook.ally.map(|ally| Body {
        worth: worth * rules.strategy.ally_counts,
        is_an_army: ally.in_the_field,
        ..Body::new(rules, roads.locate(ally.at), ally.men, std::iter::empty())
    }));
    bodies
}

/// He takes the enemy to have guns in the same measure as himself, since few of them are ever counted.
fn enemy_bodies(outlook: &Outlook) -> Vec<Body> {
    let (rules, roads) = (outlook.rules, outlook.terrain.road_map());
    let guns = outlook.columns.iter().map(|part| part.force.guns as f32).sum::<f32>() / outlook.men.max(1.0);
    let quality = |id: CommandId| outlook.posts.get(id.index()).map_or(Quality::AVERAGE, |post| post.quality);
    let body = |at: Point, men: f32, groups: &[EnemyGroup]| {
        let sightings = groups.iter().flat_map(|group| &group.sightings);
        Body::new(
            rules,
            roads.locate(at),
            men,
            sightings.map(|each| (each.men, each.men * guns, quality(each.command))),
        )
    };
    let (placed, rest) = outlook.groups.split_at(outlook.groups.len().min(MOST_GROUPS));
    let group = |group: &EnemyGroup| Body {
        is_an_army: outlook.armies().any(|army| army.at == group.at),
        ..body(group.at, group.men, std::slice::from_ref(group))
    };
    let mut bodies: Vec<_> = placed.iter().map(group).collect();
    if let Some((won, main)) = outlook.just_won.zip(bodies.first_mut()) {
        // It has been through the same day as his own army, and differs by what a defeat adds.
        let [victors, beaten] = rules.campaign.battle_disorders;
        main.disorder = (outlook.disorder + if won { beaten - victors } else { victors - beaten }).clamp(0.0, 1.0);
    }
    let unplaced = outlook.unplaced + rest.iter().map(|group| group.men).sum::<f32>();
    let home = outlook.objective.unwrap_or(outlook.enemy_base);
    let behind = placed.first().map_or(home, |main| main.at.move_towards(home, rules.strategy.rear_lies.0));
    let is_an_army = unplaced > rules.strategy.a_host * outlook.men;
    bodies.extend((unplaced >= 1.0).then(|| Body { is_an_army, ..body(behind, unplaced, &outlook.groups) }));
    bodies
}

/// By what the enemy is seen to be doing, or else by his aim, his strength and his name for daring.
fn likeliest_reply(outlook: &Outlook, theatre: &Theatre) -> Reply {
    let (rules, on_the_move) = (&outlook.rules.campaign_exercise, outlook.strategy().on_the_move);
    let closing = outlook.groups.first().map_or(0.0, |main| main.moving.dot(toward(main.at, outlook.at)));
    let daring = 1.0 + rules.daring_a_point * (f32::from(outlook.enemys_tenacity) - f32::from(AVERAGE));
    let odds = daring * theatre.strength(ENEMY) / theatre.strength(OWN);
    let is_expected = theatre.prizes[ENEMY].is_some() && outlook.days_idle() < rules.expects_him_for;
    match outlook.just_won {
        Some(true) => Reply::FallsBack,
        Some(false) => Reply::Attacks,
        None if closing < -on_the_move && odds < rules.enemy_attacks_at => Reply::FallsBack,
        None if odds > rules.enemy_attacks_at && (is_expected || closing > on_the_move) => Reply::Attacks,
        None => Reply::MeetsTheBlow,
    }
}

impl<'a> StaffMap<'a> {
    pub fn new(outlook: &'a Outlook) -> Self {
        let (rules, roads) = (outlook.rules, outlook.terrain.road_map());
        let theatre = Theatre {
            rules,
            roads,
            bodies: [own_bodies(outlook), enemy_bodies(outlook)],
            bases: [outlook.base, outlook.enemy_base].map(|at| roads.locate(at)),
            prizes: [outlook.objective, outlook.enemy_invades.then_some(outlook.guarded)]
                .map(|prize| prize.map(|at| roads.locate(at))),
            broken_bridges: &outlook.broken_bridges,
            days: rules.campaign_exercise.days_ahead(outlook.rating(Skill::Strategy)).min(outlook.days_left),
            skill: outlook.scorer.lead(Skill::Strategy, outlook.error)
                + rules.campaign_exercise.a_battle_teaches * outlook.victories,
        };
        Self { outlook, likeliest: likeliest_reply(outlook, &theatre), theatre }
    }

    fn scheme(&self, Draft { choice, wing, ground }: Draft) -> Scheme {
        let (outlook, theatre, roads) = (self.outlook, &self.theatre, self.theatre.roads);
        let seek = |at: Point| Aim::Seek(theatre.nearest(ENEMY, at));
        let main = match choice {
            Choice::Strike { at } | Choice::AidAlly { at } | Choice::StrikeBetween { at, .. } => Errand::here(seek(at)),
            Choice::OntoTheRear { at, by } => {
                let (wide, is_past) =
                    (outlook.wide_of(at, by), |wide: Point| outlook.at.distance(by) < wide.distance(by));
                let road = if is_past(wide) { [Some(by), None] } else { [Some(wide), Some(by)] };
                Errand { road: road.map(|place| place.map(|at| roads.locate(at))), aim: seek(at) }
            }
            Choice::AdvanceOn { to, .. } | Choice::Relieve { at: to } => Errand::to(roads.locate(to), Aim::Take),
            Choice::Concentrate { at } => Errand::to(roads.locate(at), Aim::Hold),
            Choice::RetreatOnAlly { to } if outlook.ally.is_some_and(|ally| ally.in_the_field) => {
                Errand::to(roads.locate(to), Aim::Hold)
            }
            Choice::RetreatOnBase { to } | Choice::RetreatOnAlly { to } => {
                let goal = outlook
                    .ally
                    .filter(|_| choice != Choice::RetreatOnBase { to })
                    .map_or(outlook.base, |ally| ally.at);
                Errand { road: [to, goal].map(|at| Some(roads.locate(at))), aim: Aim::Retire }
            }
            _ => Errand::here(Aim::Hold),
        };
        let errand = |(index, body): (usize, &Body)| match outlook.columns.get(index) {
            Some(part) if Some(part.command) == wing => {
                let post = outlook.post_of_a_wing(choice, part.force.at).map_or(part.force.at, |(post, _)| post);
                Errand::to(roads.locate(post), Aim::Fix)
            }
            Some(_) => main,
            None => Errand::here(if body.is_an_army { Aim::Support } else { Aim::Sleep }),
        };
        let position = if let Choice::Concentrate { at } = choice { Some((at, ground)) } else { None };
        let is_new = outlook.design.is_some() && !outlook.is_under_way(choice);
        Scheme { errands: theatre.bodies[OWN].iter().enumerate().map(errand).collect(), position, is_new }
    }

    /// Against the likeliest reply alone, to see whether a change improves a design. It gives its worth to him too.
    pub fn glance(&self, draft: Draft) -> (Prospect, f32) {
        let prospect = campaign::try_scheme(&self.theatre, &self.scheme(draft), self.likeliest);
        (prospect, self.outlook.scorer.worth_of(&prospect, self.stakes(prospect.chance)))
    }

    /// The men against whom each side's losses are measured. As hope fades he thinks less of hurting the enemy, and more of
    /// saving his army.
    fn stakes(&self, chance: f32) -> [f32; 2] {
        let [own, enemy] = self.theatre.bodies.each_ref().map(|side| side.iter().map(|body| body.men).sum::<f32>());
        let hope = (2.0 * chance).min(1.0);
        [own / (2.0 - hope), enemy / hope]
    }

    pub fn try_out(&self, draft: impl Into<Draft>) -> ScoredOption {
        let (outlook, draft) = (self.outlook, draft.into());
        let (choice, strategy) = (draft.choice, outlook.rating(Skill::Strategy));
        let forecast = campaign::forecast(&self.theatre, &self.scheme(draft), self.likeliest, strategy);
        let stakes = self.stakes(forecast.chance());
        let mut option = outlook.scorer.by_forecast(choice, forecast, stakes);
        outlook.scorer.weigh(&mut option, For::UnderWay, f32::from(outlook.is_under_way(choice)));
        if matches!(choice, Choice::AidAlly { .. }) && outlook.ally.is_some_and(|ally| ally.guns.is_some()) {
            outlook.scorer.weigh(&mut option, For::AllyInBattle, 1.0);
        }
        if outlook.scorer.eager && !choice.offensive() {
            outlook.scorer.weigh(&mut option, For::Idle, outlook.days_idle());
        }
        let via = if let Choice::OntoTheRear { at, by } = choice { Some(outlook.wide_of(at, by)) } else { None };
        option.sketch.extend(goal_of(choice).map(|to| Stroke::Arrow { from: outlook.at, via, to }));
        let wing = outlook.columns.iter().find(|part| Some(part.command) == draft.wing).map(|part| part.force.at);
        option.sketch.extend(wing.and_then(|from| {
            outlook.post_of_a_wing(choice, from).map(|(to, _)| Stroke::Arrow { from, via: None, to })
        }));
        option.sketch.extend(outlook.armies().map(|group| {
            let across = (group.at - outlook.at).normalize_or(Point::X).perp() * DRAWN;
            Stroke::Enemy(group.at - across, group.at + across)
        }));
        option
    }

    /// The columns of foot that he could spare for a wing, the nearest to a place first.
    pub fn wings(&self, near: Point) -> Vec<CommandId> {
        let (outlook, (least_share, most)) = (self.outlook, self.outlook.strategy().wing);
        let is_spared = |part: &&Part| {
            part.arm == Arm::Foot && !part.picked && (least_share..most).contains(&(part.force.men / outlook.men))
        };
        let mut spared: Vec<_> = outlook.columns.iter().filter(is_spared).collect();
        spared.retain(|_| outlook.columns.len() >= outlook.strategy().columns_to_manoeuvre);
        spared.sort_by(|a, b| a.force.at.distance(near).total_cmp(&b.force.at.distance(near)));
        spared.into_iter().map(|part| part.command).collect()
    }
}
