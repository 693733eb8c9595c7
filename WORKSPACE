workspace(name = "graft")

load("//tools/build:repositories.bzl", "development_dependencies", "graft_dependencies", "offline_stand_ins")

offline_stand_ins()

graft_dependencies()

development_dependencies()
