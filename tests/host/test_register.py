"""Class lists, as teachers paste them."""

import pytest

from voicehost.host.party import names_in
from voicehost.host.register import names_in_list

PLAIN = [
    "Ana\r\nBen\r\n\r\nCleo\r\n",
    "\ufeffANA\nben\nCleo\u00a0",
    "Ana, Ben and Cleo.",
    "Ana, Ben, and Cleo",
    "Ana; Ben; Cleo",
    "Ana\tBen\tCleo",
    "Ana, Ben,\nCleo",
    "1. Ana\n2) Ben\n03 Cleo",
    "#1 Ana\n2 - Ben\n3.Cleo",
    "1\tAna\n2\tBen\n3\tCleo",
    "1,Ana,F\n2,Ben,M\n3,Cleo,F",
    "1. Ana 2. Ben 3. Cleo",
    "• Ana\n- Ben\n* Cleo",
    "Name\nAna\nBen\nCleo\nTotal: 3",
    "Class 4B\nAna\nBen\nCleo",
    "Class 4B: Ana, Ben, Cleo",
    "Mrs Patel's lot\n1. Ana\n2. Ben\n3. Cleo",
    "Ana <ana@example.org>, Ben <ben@example.org>, Cleo <cleo@example.org>",
]
WITH_SURNAMES = [
    "John Smith\nPriya Patel\nAmy Jones",
    "Smith, John\nPatel, Priya\nJones, Amy",
    "1. SMITH, John\n2. PATEL, Priya\n3. JONES, Amy",
    "Name\nSmith, John\nPatel, Priya\nJones, Amy",
    "John\tSmith\t4B\nPriya\tPatel\t4B\nAmy\tJones\t4B",
    '"Smith, John",M,10234\n"Patel, Priya",F,10235\n"Jones, Amy",F,10236',
    "No\tSurname\tFirst name\tHouse\n1\tSmith\tJohn\tOak\n2\tPatel\tPriya\tAsh\n3\tJones\tAmy\tElm",
    "Student name,Email\nJohn Smith,j@example.org\nPriya Patel,p@example.org\nAmy Jones,a@example.org",
]


@pytest.mark.parametrize("text", PLAIN)
def test_a_list_gives_its_names_alone(text):
    assert names_in_list(text) == ["Ana", "Ben", "Cleo"]


@pytest.mark.parametrize("text", WITH_SURNAMES)
def test_a_surname_is_no_second_pupil(text):
    assert names_in_list(text) == ["John Smith", "Priya Patel", "Amy Jones"]


def test_two_pupils_on_a_line_are_no_first_name_and_surname():
    assert names_in_list("Ana, Ben\nCleo, Jack\nEve, Finn") == ["Ana", "Ben", "Cleo", "Jack", "Eve", "Finn"]


def test_namesakes_are_told_apart():
    assert names_in_list("Sam\nsam\nSam 2\nZoë\nZoe") == ["Sam", "Sam 3", "Sam 2", "Zoë", "Zoe 2"]
    assert names_in("A,B,C,D,E,F,G,Sam,Sam")[5:] == ["F", "G", "Sam", "Sam 2"]
    assert names_in("1. Sam\n2. Sam\n") == ["Sam", "Sam 2"]


def test_a_long_name_is_shortened_but_a_run_of_names_is_not():
    assert names_in_list("Bartholomew Maximilian Featherstonehaugh-Smythe") == ["Bartholomew F"]
    assert names_in_list(run := "Ana Ben Cleo Dev Eve Finn Gus Hana Ivy") == [run]
    assert names_in_list("1\n2\n\n") == []
