On Monday it &apos;s wet .
On Friday it &apos;s wet .
Sunny on Monday .
Friday is sunny .
Snow on Friday .
Heavy rain on Monday
A blizzard
Windy , sunny
