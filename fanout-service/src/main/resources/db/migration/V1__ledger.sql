-- Ids are ULIDs, stored as uuid, which sorts as they do. User ids sort by their bytes. Write times are microseconds.

-- Small tables that are rewritten all the time are vacuumed by their number of dead rows, not by their share.
create table clock (
  only_row boolean primary key default true check (only_row),
  generation text not null default replace(gen_random_uuid()::text, '-', ''),
  entry bigint not null default 0,
  write_time bigint not null default 0,
  last_id uuid not null default '00000000-0000-0000-0000-000000000000',
  undelivered uuid,
  home_floor uuid not null default '00000000-0000-0000-0000-000000000000',
  home_ttl bigint not null default 604800
) with (autovacuum_vacuum_scale_factor = 0, vacuum_truncate = false);
insert into clock default values;

create table publication (
  only_row boolean primary key default true check (only_row),
  generation text not null,
  published bigint not null default 0,
  opened boolean not null default false
) with (autovacuum_vacuum_scale_factor = 0, vacuum_truncate = false);
insert into publication (generation) select generation from clock;

create table change_log (
  number bigint primary key,
  write_time bigint not null,
  bulk boolean not null,
  body bytea not null
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
-- An entry is read once or twice and then cleared, so compressing it only costs time under the clock's lock.
alter table change_log alter body set storage external;

-- The lists of a user or a tweet map each list's tag to its Listing, as an array that starts with the count.
create table users (
  id text collate "C" primary key,
  lists json not null,
  standing text not null,
  home_floor uuid not null,
  backfilled uuid not null,
  backfill_floor uuid not null,
  promotion uuid,
  erased uuid
) with (fillfactor = 80);

create table profiles (
  id text collate "C" primary key,
  data text
);

-- The text is null once deleted, and empty in a retweet.
create table tweets (
  id uuid primary key,
  author text collate "C" not null,
  text text,
  data text,
  edit uuid,
  mentions text[] not null,
  external_id text collate "C",
  reply_to uuid,
  reply_to_user text collate "C",
  listers uuid[] not null,
  retweet_of uuid,
  retweet_of_user text collate "C",
  imported boolean not null,
  lists json not null
);
create index tweets_by_author on tweets (author, id);
create unique index tweets_by_external_id on tweets (author, external_id) where external_id is not null;
create unique index retweets on tweets (retweet_of, author) where retweet_of is not null and text is not null;
create index retweets_undone on tweets (retweet_of, author) where retweet_of is not null and text is null and not imported;
create index retweets_by_original_author on tweets (retweet_of_user, id) where retweet_of_user is not null;

create table follows (
  follower text collate "C" not null,
  followee text collate "C" not null,
  id uuid not null,
  imported boolean not null,
  primary key (follower, followee)
);
create index follows_by_followee on follows (followee, id) include (follower);

create table blocks (
  blocker text collate "C" not null,
  blocked text collate "C" not null,
  id uuid not null,
  imported boolean not null,
  primary key (blocker, blocked)
);
create index blocks_by_blocked on blocks (blocked, id);

create table mutes (
  muter text collate "C" not null,
  muted text collate "C" not null,
  id uuid not null,
  imported boolean not null,
  primary key (muter, muted)
);
create index mutes_by_muted on mutes (muted, id);

create table likes (
  liker text collate "C" not null,
  tweet uuid not null,
  author text collate "C" not null,
  id uuid not null,
  imported boolean not null,
  primary key (liker, tweet)
);
create index likes_by_author on likes (author, id);

create table idempotency (
  actor text collate "C" not null,
  key text collate "C" not null,
  request bytea not null,
  status smallint not null,
  body bytea not null,
  quotes text collate "C",
  lasting boolean not null,
  created_at timestamptz not null default now(),
  primary key (actor, key)
);
create index idempotency_by_age on idempotency (created_at);
create index idempotency_by_quoted on idempotency (quotes) where quotes is not null;

create table deliveries (
  tweet uuid primary key,
  author text collate "C" not null,
  remaining bigint not null,
  checkpoint uuid not null default '00000000-0000-0000-0000-000000000000',
  due_at timestamptz not null default now(),
  attempts integer not null default 0,
  error text
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index deliveries_by_turn on deliveries (due_at);
create index deliveries_failing on deliveries (tweet) where error is not null;

create table backfills (
  reader text collate "C" primary key,
  due_at timestamptz not null default now()
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index backfills_by_turn on backfills (due_at);

create table imports (
  id uuid primary key,
  kind text not null default 'FOLLOWS',
  orphans text not null default 'REFUSE',
  dry_run boolean not null default false,
  state text not null default 'staging',
  chunks integer not null default 0,
  applied integer not null default 0,
  rows bigint not null default 0,
  imported bigint not null default 0,
  duplicate bigint not null default 0,
  blocked bigint not null default 0,
  deleted bigint not null default 0,
  orphan bigint not null default 0,
  error text,
  write_time bigint not null default 0,
  created_at timestamptz not null default now(),
  due_at timestamptz not null default now()
);

create table import_chunks (
  import uuid not null references imports on delete cascade,
  number integer not null,
  size integer not null,
  rows text[] collate "C" not null,
  primary key (import, number)
);
alter table import_chunks alter rows set storage external;

-- A foreign key would cost a look-up for each row, so these are deleted with their import by hand.
create table import_rows (
  import uuid not null,
  line bigint not null,
  body text not null,
  owner text collate "C",
  millis bigint not null,
  key text collate "C",
  target text collate "C",
  error text,
  depth integer not null default 0,
  host text collate "C"
);
-- Each index is partial, so that stale statistics cannot lead a look-up to another, which would walk a whole import.
create index import_rows_refused on import_rows (import, line) where error is not null;
create unique index import_rows_by_key on import_rows (import, key) where key is not null;
create index import_rows_by_target on import_rows (import, target) where target is not null;

create table exports (
  id uuid primary key,
  state text not null default 'copying',
  pages bigint not null default 0,
  error text,
  created_at timestamptz not null default now(),
  expires_at timestamptz
);

create table export_pages (
  export uuid not null references exports,
  number integer not null,
  file text not null,
  rows integer not null,
  lines text not null,
  primary key (export, number)
);

create table erasures (
  user_id text collate "C" primary key,
  id uuid not null unique,
  step bigint not null default 0,
  stage text not null default 'STORED_REPLIES',
  after text,
  entry bigint not null default 0,
  stepped_at timestamptz not null default now(),
  due_at timestamptz not null default now()
);

create table rebuild (
  only_row boolean primary key default true check (only_row),
  id uuid not null,
  generation text not null,
  reader text collate "C",
  mends_halt boolean not null,
  write_time bigint not null,
  total bigint not null,
  step bigint not null default 0,
  stage text not null default 'TABLES',
  after_user text not null default '',
  after_key text not null default '',
  copied bigint not null default 0,
  replayed bigint,
  error text,
  due_at timestamptz not null default now()
);
