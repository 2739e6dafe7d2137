-- Alerts, the messages that wait for a webhook, and silences. No webhook's address is in them.

-- One row. Each writer moves it on, and takes its messages' IDs from the numbers that it passes.
create table cadastre_alert_revision (revision bigint not null);

insert into cadastre_alert_revision (revision) values (0);

create table cadastre_alerts (
  id text primary key,
  document text not null
);

create table cadastre_outbox (
  id bigint primary key,
  channel text not null,
  body text not null,
  queued_at bigint not null,
  due_at bigint not null,
  attempts integer not null
);

create table cadastre_silences (
  id text primary key,
  pattern text not null,
  reason text not null,
  author text not null,
  starts_at bigint not null,
  ends_at bigint not null
);
