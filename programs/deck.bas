10 REM DECK: card routines for your own games, with a menu to try them
20 REM The questions start at line 7000, and the deck at line 8000.
30 REM Each of those parts says what its variables hold.
100 REM --- Set up, and show the menu
110 CLEAR 500
120 GOSUB 8100: GOSUB 8200: REM the names, and a full deck
130 PRINT "A DECK OF CARDS"
140 PRINT "The cards are numbered 0 to 51, and start in order."
150 PRINT
160 PRINT "1 Build a new deck      4 Count the cards left"
170 PRINT "2 Shuffle               5 Put a card back"
180 PRINT "3 Take the top card     6 Name a card"
190 PRINT "0 Quit"
200 REM --- Do as the person chooses, until they quit
210 PRINT
220 Q$="Your choice (0 to 6)": LO=0: HI=6: GOSUB 7200
230 IF N=0 THEN PRINT "Goodbye!": END
240 ON N GOSUB 1000,2000,3000,8500,4000,5000
250 GOTO 200
1000 REM --- Choice 1: build a new deck. Out: D(), DN
1010 GOSUB 8200
1020 PRINT "Here is a new deck, in order."
1030 RETURN
2000 REM --- Choice 2: shuffle. In, out: D()
2010 GOSUB 8300
2020 PRINT "The deck is shuffled."
2030 RETURN
3000 REM --- Choice 3: take the top card and show it. In, out: D(), DN
3010 GOSUB 8400: IF C<0 THEN RETURN
3020 GOSUB 8700
3030 PRINT "You take card";STR$(C);", the ";C$
3040 RETURN
4000 REM --- Choice 5: put a card back. In, out: D(), DN
4010 GOSUB 5000: REM which card?
4020 GOSUB 8600: GOSUB 8500
4030 RETURN
5000 REM --- Choice 6: ask for a card and name it. Out: C, C$
5010 Q$="Which card (0 to 51)": LO=0: HI=51: GOSUB 7200
5020 C=N: GOSUB 8700
5030 PRINT "Card";C;"is the ";C$
5040 RETURN
7000 REM === QUESTIONS
7010 REM Q$ a question     A$ its answer     N the answer as a number
7020 REM LO, HI the least and the greatest number allowed
7100 REM --- Ask a question. In: Q$. Out: A$, less blanks at its end
7110 A$="": REM a blank answer would leave the last one in A$
7120 PRINT Q$;: INPUT A$
7130 IF LEN(A$)<2 OR RIGHT$(A$,1)<>" " THEN RETURN
7140 A$=LEFT$(A$,LEN(A$)-1): GOTO 7130
7200 REM --- Ask for a whole number. In: Q$, LO, HI. Out: N
7210 REM Compare as text, since VAL reads 2X as 2 and fails on 1E99.
7220 GOSUB 7100
7230 FOR N=LO TO HI
7240 IF A$=MID$(STR$(N),2) THEN RETURN: REM RETURN ends the loop too
7250 NEXT N
7260 PRINT "Please type a whole number from";LO;"to";STR$(HI);"."
7270 GOTO 7220
8000 REM === THE DECK. To use it in a program, copy lines 8000 to 8999.
8010 REM A card is a number from 0 to 51: 13 * its suit + its rank.
8020 REM Cards 13 apart match in rank, and 26 apart in colour as well.
8030 REM D()  the deck, from D(1) at the bottom to D(DN) on top
8040 REM DN   how many cards are in it      C, C$  a card and its name
8050 REM R$() names of ranks 0 to 12        S$()   of suits 0 to 3
8060 REM R    a random number, 1 to RM      DI, DC scratch
8100 REM --- Set up, once, before any other READ. Out: R$(), S$()
8110 DIM D(52),R$(12),S$(3)
8120 FOR DI=0 TO 12: READ R$(DI): NEXT DI
8130 DATA Ace,Two,Three,Four,Five,Six,Seven,Eight,Nine,Ten
8140 DATA Jack,Queen,King
8150 FOR DI=0 TO 3: READ S$(DI): NEXT DI
8160 DATA Diamonds,Spades,Hearts,Clubs
8170 RETURN
8200 REM --- Build a full deck, in order. Out: D(), DN
8210 DN=52
8220 FOR DI=1 TO DN: D(DI)=DI-1: NEXT DI
8230 RETURN
8300 REM --- Shuffle by Fisher-Yates. In: D(), DN. Out: D()
8310 REM From the top down, swap each card with itself or one below.
8320 REM Swapping with any card of the deck would favour some orders.
8330 IF DN<2 THEN RETURN: REM a FOR loop always runs at least once
8340 FOR DI=DN TO 2 STEP -1
8350 RM=DI: GOSUB 8800
8360 DC=D(DI): D(DI)=D(R): D(R)=DC
8370 NEXT DI
8380 RETURN
8400 REM --- Take the top card. In, out: D(), DN. Out: C, or -1 if none
8410 IF DN=0 THEN C=-1: PRINT "The deck is empty.": RETURN
8420 C=D(DN): DN=DN-1
8430 RETURN
8500 REM --- Tell how many cards are left. In: DN
8510 PRINT "Cards in the deck:";STR$(DN)
8520 RETURN
8600 REM --- Put a card back, at the bottom. In: C. In, out: D(), DN
8610 IF DN=0 THEN 8660
8620 FOR DI=1 TO DN
8630 IF D(DI)=C THEN PRINT "That card is already in the deck.": RETURN
8640 NEXT DI
8650 FOR DI=DN TO 1 STEP -1: D(DI+1)=D(DI): NEXT DI
8660 D(1)=C: DN=DN+1
8670 RETURN
8700 REM --- Name a card. In: C. Out: C$
8710 DI=INT(C/13)
8720 C$=R$(C-13*DI)+" of "+S$(DI)
8730 RETURN
8800 REM --- Pick a whole number at random. In: RM. Out: R, 1 to RM
8810 R=INT(RND(1)*RM)+1
8820 IF R>RM THEN 8810: REM very rarely, RND rounds up to 1
8830 RETURN
