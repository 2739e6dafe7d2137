-- Detections and drafts. No row value is in them.

-- What each detector last said of each dataset's columns, as JSON.
create table cadastre_detections (
  dataset text not null,
  detector text not null,
  profiles text not null,
  primary key (dataset, detector)
);

create table cadastre_proposals (
  id text primary key,
  ordinal bigint not null,
  document text not null
);

create index cadastre_proposals_in_order on cadastre_proposals (ordinal);

create table cadastre_decisions (
  proposal_id text not null references cadastre_proposals (id),
  part text not null,
  verdict text not null,
  edit_distance double precision,
  reviewer text not null,
  decided_at bigint not null,
  reason text,
  primary key (proposal_id, part)
);
