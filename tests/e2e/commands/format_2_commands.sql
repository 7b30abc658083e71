-- The rows that the release of format 2 stored for the Swiss of test_file_edits.py, whose file had
-- d withdrawn, after `disqualify a`, `withdraw b`, `bye c 3`, `enter d` and `enter late 1700 Vinh`.
PRAGMA application_id = 0x474d4b44;
PRAGMA user_version = 2;
INSERT INTO tournament VALUES
    (1,'cup','paused','1','swiss',0,1,0,'half',1,1.0,0.5,0.0,'freestyle',15,'standard',0,600000,0,0,0,'/',1,0,0,1798592867000);
INSERT INTO setting VALUES
    (1,1,'','name','cup'), (2,1,'','format','swiss'), (3,1,'','rule','freestyle'),
    (4,1,'','size','15'), (5,1,'','opening','standard'), (6,1,'','best_of','1'),
    (7,1,'','games','none'), (8,1,'','draws','half'), (9,1,'','last_best_of','none'),
    (10,1,'','rounds','5'), (11,1,'','pairing_program','none'), (12,1,'','entries_from','none'),
    (13,1,'','qualifiers','none'), (14,1,'','roster','none'), (15,1,'','match_points','1, 0.5, 0'),
    (16,1,'','bye_points','0.5'), (17,1,'','rank_by','auto'), (18,1,'','move_time','10m'),
    (19,1,'','game_time','none'), (20,1,'','increment','none'), (21,1,'','move_limit','none'),
    (22,1,'','book','none'), (23,1,'','seed','1'), (24,1,'','stake','1'),
    (25,1,'','concurrency','1'), (26,1,'','ready_time','10m'), (27,1,'','on_paper','yes'),
    (28,1,'','rounds_by_hand','no'), (29,1,'','check_in','no'), (30,1,'','mark_fouls','no'),
    (31,1,'','pin','no'), (32,1,'','pin_cores','1'), (33,1,'','broken','stop'),
    (34,1,'a','kind','human'), (35,1,'a','move_time','10m'), (36,1,'a','game_time','none'),
    (37,1,'a','increment','none'), (38,1,'a','rating','none'), (39,1,'a','club','none'),
    (40,1,'a','first_round','none'), (41,1,'a','last_round','none'), (42,1,'a','byes','none'),
    (43,1,'a','avoid','none'), (44,1,'a','withdrawn','no'), (45,1,'a','disqualified','no'),
    (46,1,'b','kind','human'), (47,1,'b','move_time','10m'), (48,1,'b','game_time','none'),
    (49,1,'b','increment','none'), (50,1,'b','rating','none'), (51,1,'b','club','none'),
    (52,1,'b','first_round','none'), (53,1,'b','last_round','none'), (54,1,'b','byes','none'),
    (55,1,'b','avoid','none'), (56,1,'b','withdrawn','no'), (57,1,'b','disqualified','no'),
    (58,1,'c','kind','human'), (59,1,'c','move_time','10m'), (60,1,'c','game_time','none'),
    (61,1,'c','increment','none'), (62,1,'c','rating','none'), (63,1,'c','club','none'),
    (64,1,'c','first_round','none'), (65,1,'c','last_round','none'), (66,1,'c','byes','none'),
    (67,1,'c','avoid','none'), (68,1,'c','withdrawn','no'), (69,1,'c','disqualified','no'),
    (70,1,'d','kind','human'), (71,1,'d','move_time','10m'), (72,1,'d','game_time','none'),
    (73,1,'d','increment','none'), (74,1,'d','rating','none'), (75,1,'d','club','none'),
    (76,1,'d','first_round','none'), (77,1,'d','last_round','none'), (78,1,'d','byes','none'),
    (79,1,'d','avoid','none'), (80,1,'d','withdrawn','yes'), (81,1,'d','disqualified','no'),
    (82,1,'e','kind','human'), (83,1,'e','move_time','10m'), (84,1,'e','game_time','none'),
    (85,1,'e','increment','none'), (86,1,'e','rating','none'), (87,1,'e','club','none'),
    (88,1,'e','first_round','none'), (89,1,'e','last_round','none'), (90,1,'e','byes','none'),
    (91,1,'e','avoid','none'), (92,1,'e','withdrawn','no'), (93,1,'e','disqualified','no'),
    (94,1,'f','kind','human'), (95,1,'f','move_time','10m'), (96,1,'f','game_time','none'),
    (97,1,'f','increment','none'), (98,1,'f','rating','none'), (99,1,'f','club','none'),
    (100,1,'f','first_round','none'), (101,1,'f','last_round','none'), (102,1,'f','byes','none'),
    (103,1,'f','avoid','none'), (104,1,'f','withdrawn','no'), (105,1,'f','disqualified','no'),
    (106,1,'g','kind','human'), (107,1,'g','move_time','10m'), (108,1,'g','game_time','none'),
    (109,1,'g','increment','none'), (110,1,'g','rating','none'), (111,1,'g','club','none'),
    (112,1,'g','first_round','none'), (113,1,'g','last_round','none'), (114,1,'g','byes','none'),
    (115,1,'g','avoid','none'), (116,1,'g','withdrawn','no'), (117,1,'g','disqualified','no'),
    (118,1,'h','kind','human'), (119,1,'h','move_time','10m'), (120,1,'h','game_time','none'),
    (121,1,'h','increment','none'), (122,1,'h','rating','none'), (123,1,'h','club','none'),
    (124,1,'h','first_round','none'), (125,1,'h','last_round','none'), (126,1,'h','byes','none'),
    (127,1,'h','avoid','none'), (128,1,'h','withdrawn','no'), (129,1,'h','disqualified','no');
INSERT INTO entry VALUES
    (1,1,'a','human',NULL,NULL,'disqualified',NULL,NULL,0,0),
    (1,2,'b','human',NULL,NULL,'withdrawn',NULL,NULL,0,0),
    (1,3,'c','human',NULL,NULL,'active',NULL,NULL,0,0),
    (1,4,'d','human',NULL,NULL,'active',NULL,NULL,1,0),
    (1,5,'e','human',NULL,NULL,'active',NULL,NULL,0,0),
    (1,6,'f','human',NULL,NULL,'active',NULL,NULL,0,0),
    (1,7,'g','human',NULL,NULL,'active',NULL,NULL,0,0),
    (1,8,'h','human',NULL,NULL,'active',NULL,NULL,0,0),
    (1,9,'late','human',1700,'Vinh','active',NULL,NULL,1,0);
INSERT INTO bye_request VALUES
    (1,3,3);
INSERT INTO pairing VALUES
    (1,1,1,1,5,NULL,NULL,1,0,'half',NULL,'first-defaulted',1),
    (1,2,1,6,2,NULL,NULL,1,0,'half',NULL,'second-defaulted',1),
    (1,3,1,3,7,NULL,NULL,1,0,'half',NULL,'none',1),
    (1,4,1,8,NULL,'allocated',1.0,1,0,'half',NULL,'none',0);
INSERT INTO correction VALUES
    (1,1,NULL,NULL,1,'status','active','disqualified','by the organiser',1798592867081),
    (2,1,NULL,NULL,2,'status','active','withdrawn','by the organiser',1798592867083),
    (3,1,NULL,NULL,4,'status','withdrawn','active','by the organiser',1798592867087);
