"""Prints random numbers with python-stdnum's verdict on each, for IssuedNumbersTest. Argument: how many of each kind."""

import random
import sys

from stdnum import get_cc_module
from stdnum.exceptions import InvalidChecksum, ValidationError

# What each is called, stdnum's module, and its form: # is a digit and @ a letter.
SCHEMES = [
    ("SIN", "ca.sin", "1########"),
    ("CURP", "mx.curp", "BC@@8#0714HDFRRN0#"),
    ("CPF", "br.cpf", "###########"),
    ("PPSN", "ie.pps", "#######@"),
    ("PPSN", "ie.pps", "#######@A"),
    ("NIR", "fr.nir", "2##0###########"),
    ("NIR", "fr.nir", "1##042A########"),
    ("IdNr", "de.idnr", "8609574####"),
    ("DNI", "es.dni", "########@"),
    ("NIE", "es.nie", "Y#######@"),
    ("codice fiscale", "it.codicefiscale", "@@@@@@##T1#@###@"),
    ("BSN", "nl.bsn", "1########"),
    ("NISS", "be.nn", "8#071######"),
    ("NISS", "be.nn", "0#071######"),
    ("AHV", "ch.ssn", "756##########"),
    ("PESEL", "pl.pesel", "##051######"),
    ("personnummer", "se.personnummer", "##031#####"),
    ("fødselsnummer", "no.fodselsnummer", "1#10##3####"),
    ("HETU", "fi.hetu", "1#10##-3##@"),
    ("TCKN", "tr.tckimlik", "1##########"),
    ("ID number", "za.idnr", "##031#####08#"),
    ("Aadhaar", "in_.aadhaar", "2###########"),
    ("resident ID", "cn.ric", "11010119##031#####"),
    ("RRN", "kr.rrn", "8#101#10#####"),
    ("TFN", "au.tfn", "1########"),
    ("NHS", "gb.nhs", "4#########"),
]

dice = random.Random(1)
alphabets = {"#": "0123456789", "@": "ABCDEFGHJKLMNPRSTVW"}
for cue, module, form in SCHEMES:
    reference = get_cc_module(*module.split("."))
    wanted = {"valid": int(sys.argv[1]), "invalid": int(sys.argv[1])}
    while any(wanted.values()):
        number = "".join(dice.choice(alphabets.get(each, each)) for each in form)
        try:
            reference.validate(number)
            verdict = "valid"
        except InvalidChecksum:
            verdict = "invalid"
        except ValidationError:
            continue
        if wanted[verdict]:
            wanted[verdict] -= 1
            print(cue, number, verdict, sep=",")
