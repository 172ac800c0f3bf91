"""A typed client for the Scorpion service. Only the names that it imports here are public."""

from scorpion.client._client import Client as Client
from scorpion.client._errors import (
    ApiError as ApiError,
    Conflict as Conflict,
    ConnectionFailed as ConnectionFailed,
    Forbidden as Forbidden,
    GameOver as GameOver,
    IllegalMove as IllegalMove,
    InvalidRequest as InvalidRequest,
    NotFound as NotFound,
    RateLimited as RateLimited,
    ScorpionError as ScorpionError,
    StaleVersion as StaleVersion,
    Unauthorized as Unauthorized,
    Unavailable as Unavailable,
    UnexpectedReply as UnexpectedReply,
)
from scorpion.client._games import (
    Action as Action,
    AnalysedPlay as AnalysedPlay,
    Analysis as Analysis,
    Assists as Assists,
    Change as Change,
    Column as Column,
    Deal as Deal,
    Game as Game,
    Hint as Hint,
    HistoryItem as HistoryItem,
    Mistake as Mistake,
    Reserve as Reserve,
    Review as Review,
    Rules as Rules,
    Solution as Solution,
    Variant as Variant,
    WinningLine as WinningLine,
)
from scorpion.client._playing import Strategy as Strategy, play_to_end as play_to_end
from scorpion.client._records import (
    Achievement as Achievement,
    App as App,
    AppPlayer as AppPlayer,
    Board as Board,
    BoardPlayer as BoardPlayer,
    BoardRow as BoardRow,
    Daily as Daily,
    DailyEntry as DailyEntry,
    DailyTry as DailyTry,
    EarnedAchievement as EarnedAchievement,
    NewPlayer as NewPlayer,
    NewToken as NewToken,
    Pairing as Pairing,
    Period as Period,
    Player as Player,
    Profile as Profile,
    Result as Result,
    ResultPage as ResultPage,
    Stats as Stats,
    Token as Token,
    Totals as Totals,
)
from scorpion.client._tournaments import (
    Entry as Entry,
    Series as Series,
    SeriesEntry as SeriesEntry,
    Tournament as Tournament,
    TournamentBoard as TournamentBoard,
    TournamentDeal as TournamentDeal,
    TournamentResult as TournamentResult,
    TournamentRow as TournamentRow,
)
from scorpion.client._webhooks import (
    Attempt as Attempt,
    Delivery as Delivery,
    NewWebhook as NewWebhook,
    Webhook as Webhook,
)

__all__ = [name for name in dir() if not name.startswith("_")]
