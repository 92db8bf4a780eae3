find_package(nlohmann_json REQUIRED)
commeval_test(results USES results LINKS test_program nlohmann_json::nlohmann_json)
