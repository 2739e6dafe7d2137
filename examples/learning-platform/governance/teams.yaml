# Every owner must be one of these teams.
version: 1
teams:
  team-ai:
    contact: "#ai-oncall"
    codeowners: "@example/ai"
  team-analytics:
    contact: "#analytics-oncall"
    codeowners: "@example/analytics"
  team-billing:
    contact: "#billing-oncall"
    codeowners: "@example/billing"
  team-crm:
    contact: "#crm-oncall"
    codeowners: "@example/crm"
  team-learning:
    contact: "#learning-oncall"
    codeowners: "@example/learning"
  team-marketing:
    contact: "#marketing-oncall"
    codeowners: "@example/marketing"
  team-support:
    contact: "#support-oncall"
    codeowners: "@example/support"
