version: 1
description: One row for each person who teaches on the platform.
deprecated: {since: 2026-11-01}
columns:
  - id: 1
    name: instructor_id
    type: long
    classification: internal
    description: The instructor's ID.
  - id: 2
    name: full_name
    type: string
    classification: personal
    description: The instructor's legal name, as on their contract.
  - id: 3
    name: email
    type: string
    classification: personal
    description: The address for contracts and payout statements.
  - id: 4
    name: country
    type: string
    classification: internal
    description: The country of tax residence, as an ISO 3166-1 alpha-2 code.
  - id: 5
    name: payout_iban
    type: string
    classification: sensitive
    description: The bank account that royalties are paid into.
  - id: 6
    name: joined_on
    type: date
    classification: internal
    description: The day on which the contract began.
