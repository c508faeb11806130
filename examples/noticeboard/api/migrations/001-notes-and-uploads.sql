create table notes (
  id serial primary key,
  text text not null
);

create table uploads (
  id uuid primary key,
  -- The worker fills this in.
  sha256 text
);
