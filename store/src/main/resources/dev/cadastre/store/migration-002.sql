-- Lineage events. A key is a hash of a name, and a document is JSON.

-- One row, which counts the writes of scans.
create table cadastre_revision (revision bigint not null);

insert into cadastre_revision (revision) values (0);

-- What is known of each dataset, and of each job that writes one. Readers follow the commit numbers.
create table cadastre_lineage (
  record_key text primary key,
  commit_number bigint not null,
  document text not null
);

create index cadastre_lineage_by_commit on cadastre_lineage (commit_number);

-- Schemas, column facets and queries, each once.
create table cadastre_texts (
  hash text primary key,
  body text not null
);

create table cadastre_runs (
  run_id text not null,
  job_key text not null,
  last_event_at bigint not null,
  document text not null,
  primary key (run_id, job_key)
);

create table cadastre_run_datasets (
  dataset_key text not null,
  run_id text not null,
  job_key text not null,
  primary key (dataset_key, run_id, job_key)
) /* in key order */;

-- Who read what, in the runs that have been pruned.
create table cadastre_reads (
  dataset_key text not null,
  job_key text not null,
  job_namespace text not null,
  job_name text not null,
  last_read_at bigint not null,
  primary key (dataset_key, job_key)
);
