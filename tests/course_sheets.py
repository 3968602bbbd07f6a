"""Sheets as Moodle and Canvas write them."""

import csv
import io

MOODLE = (
    'Identifier,"Full name","ID number","Email address",Status,Grade,"Maximum grade","Grade can be changed",'
    '"Last modified (submission)","Last modified (grade)","Feedback comments"'
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),UNO (72),"
    "Assignments Current Score,Current Score (2031),Override Score (2031)\n"
    ",,,,,,Manual Posting,,,\n"
    "    Points Possible,,,,,10.00,100.00,(read only),(read only),\n"
)


def worksheet(students, grades=None, maximum="100.00"):
    """`students` are names by id, and `grades` the cells that are filled already."""
    rows = [
        f'"Participant {id_}","{name}",00{id_},s{id_}@example.edu,"Submitted for grading",'
        f'{(grades or {}).get(id_, "")},{maximum},Yes,"Monday, 2 June 2031, 9:00 AM",-,'
        for id_, name in students.items()
    ]
    return "\ufeff" + "".join(f"{row}\n" for row in (MOODLE, *rows))


def gradebook(students, grades=None):
    rows = [
        f'"{name}",{id_},00{id_},s{id_},Class 1,7.25,{(grades or {}).get(id_, "")},72.50,72.50,\n'
        for id_, name in students.items()
    ]
    return CANVAS + "".join(rows) + f'"Student, Test",999,,{"5e" * 20},Class 1,,,,,\n'


def cells(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))
