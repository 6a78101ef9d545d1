10 REM ACEY DUCEY: bet that the next card falls between two others
20 REM A rewrite of Bill Palmby's game in David Ahl's book BASIC
30 REM Computer Games (1978), with the same dialogue and the same deal.
40 REM D   dollars that the player has     B   the bet
50 REM LO  the lower card on the table     HI  the higher one
60 REM C   a card: 2 to 10, then 11 (jack) to 14 (ace)
70 REM N$() names of the cards 11 to 14    A$  an answer
100 REM --- Set up
110 CLEAR 200
120 DIM N$(14)
130 FOR C=11 TO 14: READ N$(C): NEXT C
140 DATA JACK,QUEEN,KING,ACE
150 GOSUB 1000: REM the rules
200 REM --- A game: play rounds until the money is gone
210 D=100
220 PRINT "YOU NOW HAVE";D;"DOLLARS."
230 PRINT
240 GOSUB 2000: REM two cards
250 GOSUB 3000: REM the bet
260 IF B=0 THEN PRINT "CHICKEN!!": PRINT: GOTO 240
270 GOSUB 4000: GOSUB 5000: REM deal and name the third card
280 IF C>LO AND C<HI THEN PRINT "YOU WIN!!!": D=D+B: GOTO 220
290 PRINT "SORRY, YOU LOSE"
300 IF B<D THEN D=D-B: GOTO 220
400 REM --- The money is gone
410 PRINT: PRINT
420 PRINT "SORRY, FRIEND, BUT YOU BLEW YOUR WAD."
430 INPUT "TRY AGAIN (YES OR NO)";A$
440 IF A$="YES" THEN 200
450 PRINT "OK HOPE YOU HAD FUN!"
460 END
1000 REM --- Print the title and the rules
1010 PRINT TAB(26);"ACEY DUCEY CARD GAME"
1020 PRINT TAB(15);"CREATIVE COMPUTING MORRISTOWN, NEW JERSEY"
1030 PRINT: PRINT: PRINT
1040 PRINT "ACEY-DUCEY IS PLAYED IN THE FOLLOWING MANNER "
1050 PRINT "THE DEALER (COMPUTER) DEALS TWO CARDS FACE UP"
1060 PRINT "YOU HAVE AN OPTION TO BET OR NOT BET DEPENDING"
1070 PRINT "ON WHETHER OR NOT YOU FEEL THE CARD WILL HAVE"
1080 PRINT "A VALUE BETWEEN THE FIRST TWO."
1090 PRINT "IF YOU DO NOT WANT TO BET, INPUT A 0"
1100 RETURN
2000 REM --- Lay two cards on the table. Out: LO, HI. Changes C
2010 PRINT "HERE ARE YOUR NEXT TWO CARDS "
2020 GOSUB 4000: LO=C
2030 GOSUB 4000: HI=C
2040 IF LO>=HI THEN 2020: REM deal both again until they are in order
2050 C=LO: GOSUB 5000
2060 C=HI: GOSUB 5000
2070 RETURN
3000 REM --- Ask for a bet that the player can pay. In: D. Out: B
3010 REM A blank answer leaves B alone, and so repeats the last bet.
3020 PRINT
3030 INPUT "WHAT IS YOUR BET";B
3040 IF B=0 OR B<=D THEN RETURN: REM no bet is always allowed
3050 PRINT "SORRY, MY FRIEND, BUT YOU BET TOO MUCH."
3060 PRINT "YOU HAVE ONLY ";D;" DOLLARS TO BET."
3070 GOTO 3020
4000 REM --- Deal a card. Out: C
4010 REM Picking from 2 to 15 and refusing 15 is the book's way.
4020 REM Keeping to it makes the same RND values deal the same cards.
4030 C=INT(14*RND(1))+2
4040 IF C>14 THEN 4030
4050 RETURN
5000 REM --- Name a card. In: C
5010 IF C<=10 THEN PRINT C: RETURN
5020 PRINT N$(C)
5030 IF C=14 THEN PRINT: REM the book leaves a blank line after an ace
5040 RETURN
