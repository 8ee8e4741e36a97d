//! The words that the rulebook's tables are keyed by.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Strategy,
    Command,
    Offence,
    Defence,
    Initiative,
    Tenacity,
    Personality,
    Diplomacy,
    Fitness,
    Bravery,
    Loyalty,
    Greed,
    /// At sea these two stand in the places of Offence and Defence.
    Seamanship,
    NavalTactics,
    /// A head of state has these in the places of the six.
    Patriotism,
    HomePolicy,
    ForeignPolicy,
    Sincerity,
    Authority,
    Ambition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    Inexperienced,
    UnwillingAlly,
    Senior,
    College,
    Skill,
    Influence,
}

/// What an officer is asking himself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    MarchToGuns,
    Stand,
    HoldOut,
    FindTheWay,
    Assault,
    ForcedMarch,
    Respond,
    RaiseMilitia,
    BeginOffensive,
    HaltToRest,
    FightOn,
    CommitReserve,
    AidNeighbour,
    BreakWithOrders,
    KeepTheField,
    Pursue,
    DecideAlone,
    Talks,
    Obey,
    /// The ladders: the design of a campaign, a course against the enemy, and that of one who does as he pleases.
    Design,
    Course,
    OwnCourse,
    /// A captain's.
    Tack,
    GrantCeasefire,
    /// Of a letter.
    Believe,
    SendHelp,
    GrantLeave,
}

/// The rating that a throw is made against, and those that modify it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Basis {
    pub on: Skill,
    #[serde(default)]
    pub with: Vec<Skill>,
    #[serde(default)]
    pub reversed: Vec<Skill>,
}

/// Why a modifier applies. The rulebook gives the value of each circumstance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    // From ratings.
    Rating,
    SendersCommand,
    Rapport,
    Leadership,
    Renown,
    // Decisions.
    Tired,
    TiredDefending,
    Outnumbered,
    OutnumberedDefending,
    Outnumbering,
    Pressed,
    EnemyRetreating,
    OffDay,
    FlanksThreatened,
    StrongPosition,
    NightFalling,
    /// Only in recordings of formats 1 and 2.
    Resolved,
    OrdersToHold,
    GoodGround,
    HelpComing,
    ArmyInHand,
    ReserveInHand,
    ShipsLost,
    ArmyBreaking,
    ArmySpent,
    EnemySpent,
    AttackFailed,
    Crisis,
    AgainstOrders,
    FarOff,
    TurnsTheScale,
    GoodProspect,
    PoorProspect,
    MenWorn,
    MenHungry,
    EnemyNear,
    BehindWalls,
    SummonedBefore,
    TermsOffered,
    EnemyAtHisMercy,
    NeedsTerms,
    WarUnfinished,
    BattlesLost,
    BattlesWon,
    ArmyWasted,
    PlaceLost,
    NoReserve,
    SetPlan,
    UpperHand,
    FromAnOfficer,
    WriterOutnumbered,
    // Orders.
    Foreign,
    UnderFire,
    FaceToFace,
    Repeated,
    Briefed,
    Slighted,
    // The difficulty of a unit's test.
    HeavyLosses,
    RanBefore,
    InFlank,
    CaughtByHorse,
    InSquare,
    InCover,
    Supported,
    Weary,
    StrongerEnemy,
    WeakerEnemy,
    EliteEnemy,
    Elephants,
    MilitiaEnemy,
    Outgunned,
    EnemyWavering,
    OfficerAtHand,
    ArmyGivingWay,
    Walls,
    // The difficulty of keeping ranks, or faith.
    RichTown,
    Greedy,
    Hungry,
    UnwillingAlly,
    Feud,
    LosingSide,
    CauseLost,
    // At sea.
    Routine,
    Battered,
    Crippled,
    ColoursFlying,
    WeatherGage,
    // The difficulty of a figure's test.
    Outmanned,
    Outmanning,
    OutArmed,
    BetterArmed,
    Wounded,
    LeaderAtHand,
    EnemyFarOff,
    EnemyClose,
    OwnTown,
    Laden,
    // In a chamber.
    Patronage,
    NoQuarrel,
    StrongNeighbour,
    // In the councils of a war.
    WarIsAGamble,
    LatelyAtWar,
    TooWeak,
    JustClaim,
    ClaimsPending,
    Grudge,
    OldRival,
    TooGreat,
    CommonEnemy,
    FearsHim,
    NeedsNoHelp,
    TreatyBinds,
    InDebt,
    FullTreasury,
    HonourAtStake,
    BalanceUpset,
    WarWeary,
    CapitalLost,
    AimsMet,
    GoodTerms,
    SeasonLate,
    GreatName,
    Defeats,
    PastServices,
}

/// What a unit is being tested for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Losses,
    Charged,
    Outflanked,
    NeighbourRan,
    Charge,
    Rally,
    ReinIn,
    LastStand,
    Loot,
    /// An officer's.
    Plunder,
    StayLoyal,
    /// A figure's. He is also tested for `Plunder`, `StayLoyal`, `Rally` and a `LastStand`.
    FaceFoe,
    HelpFriend,
    /// An officer finds that one of his own has been given an order over his head.
    PassedOver,
}

/// What a head of state throws on before he puts it to the chamber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Policy {
    War,
    Alliance,
    Conquest,
    Defence,
    Levy,
    Dismissal,
    FightOn,
    KeepFaith,
}

/// What a ruler throws for in a war of many years.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Claim,
    Alliance,
    KeepFaith,
    Subsidy,
    War,
    Rescue,
    Offensive,
    Appointment,
    Dismissal,
    FightOn,
    RefuseTerms,
    ChangeSides,
}

/// Something that counts for or against an option. Each says what its figure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consideration {
    /// How the soldiers of his time and nation regard such a course.
    Doctrine,
    /// 1 if his orders call for attack, and -1 if not.
    Orders,
    /// His rating.
    Character,
    /// His men for each of the enemy's: at the point of attack, if there is one.
    Odds,
    /// He is doing it already.
    UnderWay,
    /// He would be drawn into a battle on his way to somewhere else.
    SlippingAway,
    /// The flank that he would turn rests on nothing.
    OpenFlank,
    /// It rests on water, woods, houses or the edge of the field.
    AnchoredFlank,
    /// The enemy's guns that bear on the approach.
    UnderGuns,
    /// Metres that the attack would have to climb.
    Uphill,
    /// Farms, villages and works in its way.
    StrongpointsInTheWay,
    /// Water that it would have to cross.
    WaterInTheWay,
    /// He can form up out of the enemy's sight.
    CoveredApproach,
    /// Metres that his troops must first march.
    LongMarch,
    /// It leads to his objective.
    TowardHisAim,
    /// The times that it has failed today.
    FailedBefore,
    /// The share of the enemy there who look out of the fight.
    EnemyShaken,
    /// The share by which the enemy's army looks more spent than his.
    HisMoment,
    /// Men of another enemy force, who would be on the flank of the attack.
    SecondForce,
    /// Metres by which the position stands above the ground before it.
    Crest,
    /// The share of the ground before it that it sees.
    FieldOfFire,
    /// The share of its front that has water before it.
    Obstacle,
    /// The share that has hidden ground behind.
    DeadGround,
    /// Its flanks that rest on something.
    FlanksRest,
    /// Its farms, villages and works.
    Strongpoints,
    /// The enemy could reach what he guards without coming to it.
    UncoversHisAim,
    /// There is cover beside the enemy's way.
    Concealment,
    /// Days that his army must march.
    DaysAway,
    /// The share of the enemy in the field that it would strike.
    MainBody,
    /// It puts him across the enemy's road to base.
    CutsTheirLine,
    /// His own road to base would be barred.
    LineBarred,
    /// It clears his own.
    OpensHisLine,
    /// It keeps two enemy armies apart.
    DividesThem,
    /// The share of his army whose wagons have no powder left.
    ShortOfPowder,
    /// 1 if he has just won a battle, and -1 if he has lost it.
    LastBattle,
    /// Men of an ally who could be there.
    AllyAtHand,
    /// Metres of country that he leaves to the enemy.
    GivesUpGround,
    /// The days that he has left, when they are barely enough.
    TimeShort,
    /// Days that it adds to his march on his objective.
    OutOfHisWay,
    /// How little of the enemy can get between him and his objective.
    RoadOpen,
    /// That he wins, by his forecast.
    Chance,
    /// The men whom he expects to lose, and the enemy to lose.
    OwnLosses,
    EnemyLosses,
    /// His chance against the kindest reply, and against the most dangerous.
    BestCase,
    WorstCase,
    /// His men whom he expects to be left with no bread.
    Hunger,
    /// His chance of winning if he stays to fight.
    ChanceIfHeStays,
    /// The days that he has waited, when his orders call for attack.
    Idle,
    /// He can hear his ally's guns.
    AllyInBattle,
}

/// How a brigade is drawn up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Array {
    /// As many abreast as its sector has room for.
    Line,
    /// Both deployed.
    TwoLines,
    /// A deployed line, with columns behind its intervals.
    Chequer,
    /// Two lines of columns, with room to deploy.
    Columns,
    /// Two lines, each unit a little behind the one on its right.
    Echelon,
    /// Close columns, for marching and waiting.
    Mass,
    /// Inside a farm or a village.
    Garrison,
}

/// The options that are ranked alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CourseKind {
    Attack,
    PinAndFlank,
    Envelop,
    GeneralAttack,
    GoRound,
    HoldLine,
    DefendInDepth,
    Ambush,
    RefuseBattle,
    Wait,
    FallOn,
    TakeGround,
    HangBack,
    Sack,
    SeekTheGage,
    EngageInLine,
    CloseAction,
    BreakTheLine,
    AdvanceOn,
    Strike,
    Manoeuvre,
    Relieve,
    AidAlly,
    Concentrate,
    RetreatOnBase,
    RetreatOnAlly,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Camp {
    #[default]
    Tents,
    /// Round, and striped with a lord's colours.
    Pavilions,
    /// Leather tents behind a bank and a fence.
    Palisaded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hat {
    Shako,
    Bearskin,
    Mitre,
    Tricorne,
    Bicorne,
    Helmet,
    Kepi,
    Slouch,
    /// Broad, with a feather.
    Cavalier,
    Morion,
    Pot,
    Kettle,
    Bascinet,
    Hood,
    /// Bronze, with a plume of horsehair.
    Crested,
    Bare,
}
