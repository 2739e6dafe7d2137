-- When each task's last round of alerts was recorded, and what a waiting message becomes when a classification rises.

create table cadastre_alert_rounds (
  scope text primary key,
  recorded_at bigint not null
);

alter table cadastre_outbox add column body_without_values text;
