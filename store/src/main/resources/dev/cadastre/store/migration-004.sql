-- What monitor found. Evidence holds row values only of the columns in cadastre_shown_columns.

-- A routine reading has the state of the one before it on the same day, and is the first to be pruned.
create table cadastre_readings (
  dataset text not null,
  round bigint not null,
  ordinal integer not null,
  latest integer not null,
  routine integer not null,
  taken_at bigint not null,
  aspect text not null,
  rule text not null,
  column_path text,
  state text not null,
  evidence text not null,
  observed double precision,
  file text not null,
  line integer,
  cause text,
  severity text not null,
  primary key (dataset, round, ordinal)
);

create index cadastre_readings_latest on cadastre_readings (dataset) where latest = 1;

create index cadastre_readings_by_age on cadastre_readings (routine, taken_at);

create table cadastre_shown_columns (
  dataset text not null,
  rule text not null,
  holder text not null,
  column_path text not null,
  primary key (dataset, rule, holder, column_path)
);
