# The format is described in docs/maps.md, with the sources and the choices made in this map.
# After a correction, run `mcref map check` on it. Saved games name stations, so never rename one.
format: 1
name: london
title: "London Underground, DLR, Overground and Elizabeth line, 2025"
city: London
river: Thames
goal: Mornington Crescent
credits: >-
  Powered by TfL Open Data. Contains OS data © Crown copyright and database rights 2016 and Geomni
  UK Map data © and database rights 2019. TfL does not endorse this map.
zones: [1, 2, 3, 4, 5, 6, 7, 8, 9, outer]

lines:
  Bakerloo:
    colour: "#B26300"
    group: Underground
    other_names: [brown]
    runs:
      - [Harrow & Wealdstone, Kenton, South Kenton, North Wembley, Wembley Central,
         Stonebridge Park, Harlesden, Willesden Junction, Kensal Green, Queen's Park, Kilburn Park,
         Maida Vale, Warwick Avenue, Paddington, Edgware Road (Bakerloo), Marylebone, Baker Street,
         Regent's Park, Oxford Circus, Piccadilly Circus, Charing Cross, Embankment, Waterloo,
         Lambeth North, Elephant & Castle]
  Central:
    colour: "#DC241F"
    group: Underground
    other_names: [red]
    runs:
      - [West Ruislip, Ruislip Gardens, South Ruislip, Northolt, Greenford, Perivale, Hanger Lane,
         North Acton, East Acton, White City, Shepherd's Bush, Holland Park, Notting Hill Gate,
         Queensway, Lancaster Gate, Marble Arch, Bond Street, Oxford Circus, Tottenham Court Road,
         Holborn, Chancery Lane, St Paul's, Bank, Liverpool Street, Bethnal Green (Central),
         Mile End, Stratford, Leyton, Leytonstone, Snaresbrook, South Woodford, Woodford,
         Buckhurst Hill, Loughton, Debden, Theydon Bois, Epping]
      - [Ealing Broadway, West Acton, North Acton]
      - [Leytonstone, Wanstead, Redbridge, Gants Hill, Newbury Park, Barkingside, Fairlop, Hainault,
         Grange Hill, Chigwell, Roding Valley, Woodford]
  Circle:
    colour: "#FFC80A"
    group: Underground
    other_names: [yellow]
    termini: [Edgware Road (Circle)]
    runs:
      - [Baker Street, Great Portland Street, Euston Square, King's Cross St Pancras, Farringdon,
         Barbican, Moorgate, Liverpool Street, Aldgate, Tower Hill, Monument, Cannon Street,
         Mansion House, Blackfriars, Temple, Embankment, Westminster, St James's Park, Victoria,
         Sloane Square, South Kensington, Gloucester Road, High Street Kensington,
         Notting Hill Gate, Bayswater, Paddington, Edgware Road (Circle), Baker Street]
      - [Hammersmith, Goldhawk Road, Shepherd's Bush Market, Wood Lane, Latimer Road,
         Ladbroke Grove, Westbourne Park, Royal Oak, Paddington]
  District:
    colour: "#007D32"
    group: Underground
    other_names: [green]
    runs:
      - [Ealing Broadway, Ealing Common, Acton Town, Chiswick Park, Turnham Green, Stamford Brook,
         Ravenscourt Park, Hammersmith, Barons Court, West Kensington, Earl's Court,
         Gloucester Road, South Kensington, Sloane Square, Victoria, St James's Park, Westminster,
         Embankment, Temple, Blackfriars, Mansion House, Cannon Street, Monument, Tower Hill,
         Aldgate East, Whitechapel, Stepney Green, Mile End, Bow Road, Bromley-by-Bow, West Ham,
         Plaistow, Upton Park, East Ham, Barking, Upney, Becontree, Dagenham Heathway,
         Dagenham East, Elm Park, Hornchurch, Upminster Bridge, Upminster]
      - [Richmond, Kew Gardens, Gunnersbury, Turnham Green]
      - [Wimbledon, Wimbledon Park, Southfields, East Putney, Putney Bridge, Parsons Green,
         Fulham Broadway, West Brompton, Earl's Court, High Street Kensington, Notting Hill Gate,
         Bayswater, Paddington, Edgware Road (Circle)]
      - [Kensington (Olympia), Earl's Court]
  Hammersmith & City:
    colour: "#F589A6"
    group: Underground
    other_names: [H&C, pink]
    runs:
      - [Hammersmith, Goldhawk Road, Shepherd's Bush Market, Wood Lane, Latimer Road,
         Ladbroke Grove, Westbourne Park, Royal Oak, Paddington, Edgware Road (Circle),
         Baker Street, Great Portland Street, Euston Square, King's Cross St Pancras, Farringdon,
         Barbican, Moorgate, Liverpool Street, Aldgate East, Whitechapel, Stepney Green, Mile End,
         Bow Road, Bromley-by-Bow, West Ham, Plaistow, Upton Park, East Ham, Barking]
  Jubilee:
    colour: "#838D93"
    group: Underground
    other_names: [grey, gray, silver]
    runs:
      - [Stanmore, Canons Park, Queensbury, Kingsbury, Wembley Park, Neasden, Dollis Hill,
         Willesden Green, Kilburn, West Hampstead, Finchley Road, Swiss Cottage, St John's Wood,
         Baker Street, Bond Street, Green Park, Westminster, Waterloo, Southwark, London Bridge,
         Bermondsey, Canada Water, Canary Wharf, North Greenwich, Canning Town, West Ham, Stratford]
  Metropolitan:
    colour: "#9B0058"
    group: Underground
    other_names: [Met, magenta, purple, maroon]
    runs:
      - [Amersham, Chalfont & Latimer, Chorleywood, Rickmansworth, Moor Park, Northwood,
         Northwood Hills, Pinner, North Harrow, Harrow-on-the-Hill, Northwick Park, Preston Road,
         Wembley Park, Finchley Road, Baker Street, Great Portland Street, Euston Square,
         King's Cross St Pancras, Farringdon, Barbican, Moorgate, Liverpool Street, Aldgate]
      - [Chesham, Chalfont & Latimer]
      - [Watford, Croxley, Moor Park]
      - [Uxbridge, Hillingdon, Ickenham, Ruislip, Ruislip Manor, Eastcote, Rayners Lane,
         West Harrow, Harrow-on-the-Hill]
  Northern:
    colour: "#000000"
    group: Underground
    other_names: [black]
    runs:
      - [Edgware, Burnt Oak, Colindale, Hendon Central, Brent Cross, Golders Green, Hampstead,
         Belsize Park, Chalk Farm, Camden Town, Mornington Crescent, Euston, Warren Street,
         Goodge Street, Tottenham Court Road, Leicester Square, Charing Cross, Embankment, Waterloo,
         Kennington]
      - [High Barnet, Totteridge & Whetstone, Woodside Park, West Finchley, Finchley Central,
         East Finchley, Highgate, Archway, Tufnell Park, Kentish Town, Camden Town, Euston,
         King's Cross St Pancras, Angel, Old Street, Moorgate, Bank, London Bridge, Borough,
         Elephant & Castle, Kennington, Oval, Stockwell, Clapham North, Clapham Common,
         Clapham South, Balham, Tooting Bec, Tooting Broadway, Colliers Wood, South Wimbledon,
         Morden]
      - [Mill Hill East, Finchley Central]
      - [Kennington, Nine Elms, Battersea Power Station]
  Piccadilly:
    colour: "#0019A8"
    group: Underground
    other_names: [dark blue, navy, blue]
    termini: [Heathrow Terminal 4]
    runs:
      - [Cockfosters, Oakwood, Southgate, Arnos Grove, Bounds Green, Wood Green, Turnpike Lane,
         Manor House, Finsbury Park, Arsenal, Holloway Road, Caledonian Road,
         King's Cross St Pancras, Russell Square, Holborn, Covent Garden, Leicester Square,
         Piccadilly Circus, Green Park, Hyde Park Corner, Knightsbridge, South Kensington,
         Gloucester Road, Earl's Court, Barons Court, Hammersmith, Turnham Green, Acton Town,
         South Ealing, Northfields, Boston Manor, Osterley, Hounslow East, Hounslow Central,
         Hounslow West, Hatton Cross, Heathrow Terminals 2 & 3, Heathrow Terminal 5]
      - [Hatton Cross, Heathrow Terminal 4, Heathrow Terminals 2 & 3]
      - [Acton Town, Ealing Common, North Ealing, Park Royal, Alperton, Sudbury Town, Sudbury Hill,
         South Harrow, Rayners Lane, Eastcote, Ruislip Manor, Ruislip, Ickenham, Hillingdon,
         Uxbridge]
  Victoria:
    colour: "#039BE5"
    group: Underground
    other_names: [light blue, pale blue, blue]
    runs:
      - [Walthamstow Central, Blackhorse Road, Tottenham Hale, Seven Sisters, Finsbury Park,
         Highbury & Islington, King's Cross St Pancras, Euston, Warren Street, Oxford Circus,
         Green Park, Victoria, Pimlico, Vauxhall, Stockwell, Brixton]
  Waterloo & City:
    colour: "#76D0BD"
    group: Underground
    other_names: [W&C, Drain, turquoise]
    runs:
      - [Waterloo, Bank]
  DLR:
    colour: "#00AFAD"
    other_names: [Docklands Light Railway, Docklands, teal]
    termini: [Stratford]
    runs:
      - [Bank, Shadwell, Limehouse, Westferry, Poplar, Blackwall, East India, Canning Town,
         Royal Victoria, Custom House, Prince Regent, Royal Albert, Beckton Park, Cyprus,
         Gallions Reach, Beckton]
      - [Tower Gateway, Shadwell]
      - [Stratford, Pudding Mill Lane, Bow Church, Devons Road, Langdon Park, All Saints, Poplar,
         West India Quay, Canary Wharf, Heron Quays, South Quay, Crossharbour, Mudchute,
         Island Gardens, Cutty Sark, Greenwich, Deptford Bridge, Elverson Road, Lewisham]
      - [Westferry, West India Quay]
      - [Stratford International, Stratford, Stratford High Street, Abbey Road, West Ham, Star Lane,
         Canning Town, West Silvertown, Pontoon Dock, London City Airport, King George V,
         Woolwich Arsenal]
  Elizabeth:
    colour: "#60399E"
    other_names: [Crossrail, Lizzie, purple]
    runs:
      - [Reading, Twyford, Maidenhead, Taplow, Burnham, Slough, Langley, Iver, West Drayton,
         Hayes & Harlington, Southall, Hanwell, West Ealing, Ealing Broadway, Acton Main Line,
         Paddington, Bond Street, Tottenham Court Road, Farringdon, Liverpool Street, Whitechapel,
         Stratford, Maryland, Forest Gate, Manor Park, Ilford, Seven Kings, Goodmayes,
         Chadwell Heath, Romford, Gidea Park, Harold Wood, Brentwood, Shenfield]
      - [Whitechapel, Canary Wharf, Custom House, Woolwich, Abbey Wood]
      - [Hayes & Harlington, Heathrow Terminals 2 & 3, Heathrow Terminal 5]
      - [Heathrow Terminals 2 & 3, Heathrow Terminal 4]
  Liberty:
    colour: "#5D6061"
    group: Overground
    runs:
      - [Romford, Emerson Park, Upminster]
  Lioness:
    colour: "#FAA61A"
    group: Overground
    runs:
      - [Watford Junction, Watford High Street, Bushey, Carpenders Park, Hatch End, Headstone Lane,
         Harrow & Wealdstone, Kenton, South Kenton, North Wembley, Wembley Central,
         Stonebridge Park, Harlesden, Willesden Junction, Kensal Green, Queen's Park,
         Kilburn High Road, South Hampstead, Euston]
  Mildmay:
    colour: "#0077AD"
    group: Overground
    runs:
      - [Richmond, Kew Gardens, Gunnersbury, South Acton, Acton Central, Willesden Junction,
         Kensal Rise, Brondesbury Park, Brondesbury, West Hampstead, Finchley Road & Frognal,
         Hampstead Heath, Gospel Oak, Kentish Town West, Camden Road, Caledonian Road & Barnsbury,
         Highbury & Islington, Canonbury, Dalston Kingsland, Hackney Central, Homerton,
         Hackney Wick, Stratford]
      - [Clapham Junction, Imperial Wharf, West Brompton, Kensington (Olympia), Shepherd's Bush,
         Willesden Junction]
  Suffragette:
    colour: "#5BBD72"
    group: Overground
    runs:
      - [Gospel Oak, Upper Holloway, Crouch Hill, Harringay Green Lanes, South Tottenham,
         Blackhorse Road, Walthamstow Queen's Road, Leyton Midland Road, Leytonstone High Road,
         Wanstead Park, Woodgrange Park, Barking, Barking Riverside]
  Weaver:
    colour: "#823A62"
    group: Overground
    runs:
      - [Liverpool Street, Bethnal Green (Weaver), Cambridge Heath, London Fields, Hackney Downs,
         Rectory Road, Stoke Newington, Stamford Hill, Seven Sisters, Bruce Grove, White Hart Lane,
         Silver Street, Edmonton Green, Southbury, Turkey Street, Theobalds Grove, Cheshunt]
      - [Edmonton Green, Bush Hill Park, Enfield Town]
      - [Bethnal Green (Weaver), Hackney Downs, Clapton, St James Street, Walthamstow Central,
         Wood Street, Highams Park, Chingford]
  Windrush:
    colour: "#ED1B00"
    group: Overground
    runs:
      - [Highbury & Islington, Canonbury, Dalston Junction, Haggerston, Hoxton,
         Shoreditch High Street, Whitechapel, Shadwell, Wapping, Rotherhithe, Canada Water,
         Surrey Quays, New Cross Gate, Brockley, Honor Oak Park, Forest Hill, Sydenham, Penge West,
         Anerley, Norwood Junction, West Croydon]
      - [Surrey Quays, New Cross]
      - [Surrey Quays, Queens Road Peckham, Peckham Rye, Denmark Hill, Clapham High Street,
         Wandsworth Road, Clapham Junction]
      - [Sydenham, Crystal Palace]

links:
  - [Bank, Monument]
  - [Hackney Central, Hackney Downs]

ring: [Baker Street, Great Portland Street, Euston Square, King's Cross St Pancras, Farringdon,
       Barbican, Moorgate, Liverpool Street, Aldgate, Tower Hill, Monument, Cannon Street,
       Mansion House, Blackfriars, Temple, Embankment, Westminster, St James's Park, Victoria,
       Sloane Square, South Kensington, Gloucester Road, High Street Kensington, Notting Hill Gate,
       Bayswater, Paddington, Edgware Road (Circle)]

stations:
  Abbey Road: {zones: 2/3, bank: north, at: [51.53193, 0.00374]}
  Abbey Wood: {zones: 4, main_line: yes, bank: south, at: [51.49119, 0.12120]}
  Acton Central: {zones: 3, bank: north, at: [51.50865, -0.26299]}
  Acton Main Line: {zones: 3, bank: north, at: [51.51690, -0.26766]}
  Acton Town: {zones: 3, bank: north, at: [51.50306, -0.28046], other_names: [Mill Hill Park]}
  Aldgate: {zones: 1, bank: north, at: [51.51425, -0.07569]}
  Aldgate East: {zones: 1, bank: north, at: [51.51504, -0.07238]}
  All Saints: {zones: 2, bank: north, at: [51.51100, -0.01314]}
  Alperton: {zones: 4, bank: north, at: [51.54063, -0.29961]}
  Amersham: {zones: 9, main_line: yes, bank: north, at: [51.67413, -0.60771]}
  Anerley: {zones: 4, bank: south, at: [51.41249, -0.06543]}
  Angel: {zones: 1, bank: north, at: [51.53262, -0.10590]}
  Archway: {zones: 2/3, bank: north, at: [51.56548, -0.13482]}
  Arnos Grove: {zones: 4, bank: north, at: [51.61645, -0.13306]}
  Arsenal: {zones: 2, bank: north, at: [51.55866, -0.10746], other_names: [Gillespie Road]}
  Baker Street: {zones: 1, bank: north, at: [51.52288, -0.15713]}
  Balham: {zones: 3, main_line: yes, bank: south, at: [51.44329, -0.15300]}
  Bank: {zones: 1, bank: north, at: [51.51225, -0.08779]}
  Barbican: {zones: 1, bank: north, at: [51.52027, -0.09799], other_names: [Aldersgate, Aldersgate Street, Aldersgate & Barbican]}
  Barking: {zones: 4, main_line: yes, bank: north, at: [51.53932, 0.08105]}
  Barking Riverside: {zones: 4, bank: north, at: [51.51981, 0.11663]}
  Barkingside: {zones: 4, bank: north, at: [51.58569, 0.08858]}
  Barons Court: {zones: 2, bank: north, at: [51.49031, -0.21343]}
  Battersea Power Station: {zones: 1, bank: south, at: [51.47993, -0.14214], other_names: [Battersea]}
  Bayswater: {zones: 1, bank: north, at: [51.51228, -0.18794]}
  Beckton: {zones: 3, bank: north, at: [51.51436, 0.06145]}
  Beckton Park: {zones: 3, bank: north, at: [51.50879, 0.05493]}
  Becontree: {zones: 5, bank: north, at: [51.54033, 0.12702], other_names: [Gale Street]}
  Belsize Park: {zones: 2, bank: north, at: [51.55024, -0.16477]}
  Bermondsey: {zones: 2, bank: south, at: [51.49775, -0.06399]}
  Bethnal Green (Central): {zones: 2, bank: north, at: [51.52722, -0.05551], other_names: [Bethnal Green]}
  Bethnal Green (Weaver): {zones: 2, bank: north, at: [51.52386, -0.05978], other_names: [Bethnal Green, Bethnal Green (Overground)]}
  Blackfriars: {zones: 1, main_line: yes, bank: north, at: [51.51158, -0.10366]}
  Blackhorse Road: {zones: 3, bank: north, at: [51.58692, -0.04115]}
  Blackwall: {zones: 2, bank: north, at: [51.50799, -0.00697]}
  Bond Street: {zones: 1, bank: north, at: [51.51430, -0.14972]}
  Borough: {zones: 1, bank: south, at: [51.50120, -0.09337]}
  Boston Manor: {zones: 4, bank: north, at: [51.49564, -0.32494], other_names: [Boston Road]}
  Bounds Green: {zones: 3/4, bank: north, at: [51.60703, -0.12423]}
  Bow Church: {zones: 2, bank: north, at: [51.52786, -0.02094]}
  Bow Road: {zones: 2, bank: north, at: [51.52694, -0.02513]}
  Brent Cross: {zones: 3, bank: north, at: [51.57665, -0.21362], other_names: [Brent]}
  Brentwood: {zones: 9, bank: north, at: [51.61362, 0.29957]}
  Brixton: {zones: 2, main_line: yes, bank: south, at: [51.46262, -0.11489]}
  Brockley: {zones: 2, main_line: yes, bank: south, at: [51.46420, -0.03798]}
  Bromley-by-Bow: {zones: 2/3, bank: north, at: [51.52484, -0.01154]}
  Brondesbury: {zones: 2, bank: north, at: [51.54514, -0.20250]}
  Brondesbury Park: {zones: 2, bank: north, at: [51.54077, -0.21010]}
  Bruce Grove: {zones: 3, bank: north, at: [51.59385, -0.07005]}
  Buckhurst Hill: {zones: 5, bank: north, at: [51.62660, 0.04676]}
  Burnham: {zones: outer, bank: north, at: [51.52340, -0.64637]}
  Burnt Oak: {zones: 4, bank: north, at: [51.60277, -0.26405]}
  Bush Hill Park: {zones: 5, bank: north, at: [51.64157, -0.06934]}
  Bushey: {zones: 8, main_line: yes, bank: north, at: [51.64569, -0.38513]}
  Caledonian Road: {zones: 2, bank: north, at: [51.54852, -0.11849]}
  Caledonian Road & Barnsbury: {zones: 2, bank: north, at: [51.54344, -0.11559]}
  Cambridge Heath: {zones: 2, bank: north, at: [51.53222, -0.05745]}
  Camden Road: {zones: 2, bank: north, at: [51.54179, -0.13870]}
  Camden Town: {zones: 2, bank: north, at: [51.53929, -0.14274]}
  Canada Water: {zones: 2, bank: south, at: [51.49793, -0.04940]}
  Canary Wharf: {zones: 2, bank: north, at: [51.50349, -0.01825]}
  Canning Town: {zones: 2/3, bank: north, at: [51.51358, 0.00832]}
  Cannon Street: {zones: 1, main_line: yes, bank: north, at: [51.51151, -0.09043]}
  Canonbury: {zones: 2, bank: north, at: [51.54866, -0.09288]}
  Canons Park: {zones: 5, bank: north, at: [51.60770, -0.29469]}
  Carpenders Park: {zones: 7, bank: north, at: [51.62836, -0.38582]}
  Chadwell Heath: {zones: 5, bank: north, at: [51.56808, 0.12958]}
  Chalfont & Latimer: {zones: 8, main_line: yes, bank: north, at: [51.66799, -0.56069], other_names: [Chalfont, Chalfont Road]}
  Chalk Farm: {zones: 2, bank: north, at: [51.54412, -0.15339]}
  Chancery Lane: {zones: 1, bank: north, at: [51.51825, -0.11158]}
  Charing Cross: {zones: 1, main_line: yes, bank: north, at: [51.50741, -0.12728], other_names: [Trafalgar Square, Strand]}
  Chesham: {zones: 9, bank: north, at: [51.70521, -0.61125]}
  Cheshunt: {zones: 8, main_line: yes, bank: north, at: [51.70287, -0.02394]}
  Chigwell: {zones: 4, bank: north, at: [51.61792, 0.07504]}
  Chingford: {zones: 5, bank: north, at: [51.63327, 0.01010]}
  Chiswick Park: {zones: 3, bank: north, at: [51.49463, -0.26797], other_names: [Acton Green]}
  Chorleywood: {zones: 7, main_line: yes, bank: north, at: [51.65436, -0.51846]}
  Clapham Common: {zones: 2, bank: south, at: [51.46174, -0.13832]}
  Clapham High Street: {zones: 2, bank: south, at: [51.46536, -0.13210]}
  Clapham Junction: {zones: 2, main_line: yes, bank: south, at: [51.46464, -0.17005]}
  Clapham North: {zones: 2, bank: south, at: [51.46513, -0.13002], other_names: [Clapham Road]}
  Clapham South: {zones: 2/3, bank: south, at: [51.45265, -0.14758]}
  Clapton: {zones: 2/3, bank: north, at: [51.56167, -0.05692]}
  Cockfosters: {zones: 5, bank: north, at: [51.65152, -0.14917]}
  Colindale: {zones: 4, bank: north, at: [51.59542, -0.24992]}
  Colliers Wood: {zones: 3, bank: south, at: [51.41816, -0.17809]}
  Covent Garden: {zones: 1, bank: north, at: [51.51309, -0.12444]}
  Crossharbour: {zones: 2, bank: north, at: [51.49573, -0.01461], other_names: [Crossharbour & London Arena]}
  Crouch Hill: {zones: 3, bank: north, at: [51.57141, -0.11714]}
  Croxley: {zones: 7, bank: north, at: [51.64704, -0.44172]}
  Crystal Palace: {zones: 3/4, main_line: yes, bank: south, at: [51.41759, -0.07233]}
  Custom House: {zones: 3, bank: north, at: [51.50972, 0.02670], other_names: [Custom House for ExCeL]}
  Cutty Sark: {zones: 2/3, bank: south, at: [51.48167, -0.01081], other_names: [Cutty Sark for Maritime Greenwich]}
  Cyprus: {zones: 3, bank: north, at: [51.50847, 0.06392]}
  Dagenham East: {zones: 5, bank: north, at: [51.54410, 0.16602]}
  Dagenham Heathway: {zones: 5, bank: north, at: [51.54164, 0.14753], other_names: [Heathway]}
  Dalston Junction: {zones: 2, bank: north, at: [51.54575, -0.07527]}
  Dalston Kingsland: {zones: 2, bank: north, at: [51.54822, -0.07611]}
  Debden: {zones: 6, bank: north, at: [51.64539, 0.08378], other_names: [Chigwell Lane]}
  Denmark Hill: {zones: 2, main_line: yes, bank: south, at: [51.46825, -0.08930]}
  Deptford Bridge: {zones: 2/3, bank: south, at: [51.47422, -0.02244]}
  Devons Road: {zones: 2, bank: north, at: [51.52267, -0.01761]}
  Dollis Hill: {zones: 3, bank: north, at: [51.55195, -0.23907]}
  Ealing Broadway: {zones: 3, main_line: yes, bank: north, at: [51.51502, -0.30146]}
  Ealing Common: {zones: 3, bank: north, at: [51.51014, -0.28826]}
  Earl's Court: {zones: 1/2, bank: north, at: [51.49206, -0.19338]}
  East Acton: {zones: 2, bank: north, at: [51.51661, -0.24725]}
  East Finchley: {zones: 3, bank: north, at: [51.58713, -0.16501]}
  East Ham: {zones: 3/4, bank: north, at: [51.53895, 0.05119]}
  East India: {zones: 2/3, bank: north, at: [51.50936, -0.00233]}
  East Putney: {zones: 2/3, bank: south, at: [51.45920, -0.21100]}
  Eastcote: {zones: 5, bank: north, at: [51.57651, -0.39737]}
  Edgware: {zones: 5, bank: north, at: [51.61365, -0.27493]}
  Edgware Road (Bakerloo): {zones: 1, bank: north, at: [51.52030, -0.17015], other_names: [Edgware Road]}
  Edgware Road (Circle): {zones: 1, bank: north, at: [51.51986, -0.16783], other_names: [Edgware Road, Edgware Road (District), Edgware Road (Hammersmith & City)]}
  Edmonton Green: {zones: 4, bank: north, at: [51.62472, -0.06121], other_names: [Lower Edmonton]}
  Elephant & Castle: {zones: 1/2, main_line: yes, bank: south, at: [51.49454, -0.10061], other_names: [Elephant, Elephant n Castle]}
  Elm Park: {zones: 6, bank: north, at: [51.54977, 0.19864]}
  Elverson Road: {zones: 2/3, bank: south, at: [51.46907, -0.01673]}
  Embankment: {zones: 1, bank: north, at: [51.50706, -0.12267]}
  Emerson Park: {zones: 6, bank: north, at: [51.56871, 0.22011]}
  Enfield Town: {zones: 5, bank: north, at: [51.65202, -0.07933]}
  Epping: {zones: 6, bank: north, at: [51.69368, 0.11377]}
  Euston: {zones: 1, main_line: yes, bank: north, at: [51.52819, -0.13424]}
  Euston Square: {zones: 1, bank: north, at: [51.52560, -0.13583], other_names: [Gower Street]}
  Fairlop: {zones: 4, bank: north, at: [51.59562, 0.09100]}
  Farringdon: {zones: 1, main_line: yes, bank: north, at: [51.52025, -0.10491], other_names: [Farringdon Street, Farringdon & High Holborn]}
  Finchley Central: {zones: 4, bank: north, at: [51.60092, -0.19253], other_names: [Church End]}
  Finchley Road: {zones: 2, bank: north, at: [51.54682, -0.17985]}
  Finchley Road & Frognal: {zones: 2, bank: north, at: [51.55010, -0.18350]}
  Finsbury Park: {zones: 2, main_line: yes, bank: north, at: [51.56416, -0.10683]}
  Forest Gate: {zones: 3, bank: north, at: [51.54939, 0.02430]}
  Forest Hill: {zones: 3, main_line: yes, bank: south, at: [51.43924, -0.05315]}
  Fulham Broadway: {zones: 2, bank: north, at: [51.48008, -0.19542], other_names: [Walham Green]}
  Gallions Reach: {zones: 3, bank: north, at: [51.50894, 0.07155]}
  Gants Hill: {zones: 4, bank: north, at: [51.57654, 0.06618]}
  Gidea Park: {zones: 6, bank: north, at: [51.58207, 0.20573]}
  Gloucester Road: {zones: 1, bank: north, at: [51.49432, -0.18266]}
  Golders Green: {zones: 3, bank: north, at: [51.57226, -0.19404]}
  Goldhawk Road: {zones: 2, bank: north, at: [51.50200, -0.22671]}
  Goodge Street: {zones: 1, bank: north, at: [51.52060, -0.13436]}
  Goodmayes: {zones: 4, bank: north, at: [51.56563, 0.11097]}
  Gospel Oak: {zones: 2, bank: north, at: [51.55533, -0.15113]}
  Grange Hill: {zones: 4, bank: north, at: [51.61338, 0.09207]}
  Great Portland Street: {zones: 1, bank: north, at: [51.52384, -0.14426], other_names: [Portland Road]}
  Green Park: {zones: 1, bank: north, at: [51.50695, -0.14279], other_names: [Dover Street]}
  Greenford: {zones: 4, main_line: yes, bank: north, at: [51.54242, -0.34605]}
  Greenwich: {zones: 2/3, main_line: yes, bank: south, at: [51.47809, -0.01367]}
  Gunnersbury: {zones: 3, bank: north, at: [51.49180, -0.27527]}
  Hackney Central: {zones: 2, bank: north, at: [51.54717, -0.05620]}
  Hackney Downs: {zones: 2, main_line: yes, bank: north, at: [51.54868, -0.06095]}
  Hackney Wick: {zones: 2, bank: north, at: [51.54327, -0.02484]}
  Haggerston: {zones: 2, bank: north, at: [51.53850, -0.07549]}
  Hainault: {zones: 4, bank: north, at: [51.60366, 0.09348]}
  Hammersmith: {zones: 2, bank: north, at: [51.49230, -0.22362]}
  Hampstead: {zones: 2/3, bank: north, at: [51.55624, -0.17746]}
  Hampstead Heath: {zones: 2, bank: north, at: [51.55535, -0.16536]}
  Hanger Lane: {zones: 3, bank: north, at: [51.53018, -0.29270]}
  Hanwell: {zones: 4, bank: north, at: [51.51189, -0.33843]}
  Harlesden: {zones: 3, bank: north, at: [51.53631, -0.25788]}
  Harold Wood: {zones: 6, bank: north, at: [51.59314, 0.23373]}
  Harringay Green Lanes: {zones: 3, bank: north, at: [51.57718, -0.09868], other_names: [Harringay Stadium]}
  Harrow & Wealdstone: {zones: 5, main_line: yes, bank: north, at: [51.59227, -0.33522]}
  Harrow-on-the-Hill: {zones: 5, main_line: yes, bank: north, at: [51.57919, -0.33722]}
  Hatch End: {zones: 6, bank: north, at: [51.60953, -0.36849]}
  Hatton Cross: {zones: 5/6, bank: north, at: [51.46675, -0.42319]}
  Hayes & Harlington: {zones: 5, main_line: yes, bank: north, at: [51.50314, -0.42011], other_names: [Hayes]}
  Headstone Lane: {zones: 5, bank: north, at: [51.60263, -0.35687]}
  Heathrow Terminal 4: {zones: 6, bank: north, at: [51.45852, -0.44577], other_names: [Heathrow, Heathrow T4, Heathrow Airport, Terminal 4]}
  Heathrow Terminal 5: {zones: 6, main_line: yes, bank: north, at: [51.47005, -0.49056], other_names: [Heathrow, Heathrow T5, Heathrow Airport, Terminal 5]}
  Heathrow Terminals 2 & 3: {zones: 6, main_line: yes, bank: north, at: [51.47124, -0.45226], other_names: [Heathrow, Heathrow Central, "Heathrow Terminals 1, 2 & 3", "Heathrow Terminals 1, 2, 3", Heathrow Terminal 2, Heathrow Terminal 3, Heathrow Airport, Terminals 2 & 3]}
  Hendon Central: {zones: 3/4, bank: north, at: [51.58330, -0.22642]}
  Heron Quays: {zones: 2, bank: north, at: [51.50338, -0.02142]}
  High Barnet: {zones: 5, bank: north, at: [51.65054, -0.19430]}
  High Street Kensington: {zones: 1, bank: north, at: [51.50106, -0.19279], other_names: [High Street Ken, Kensington High Street, Ken High Street]}
  Highams Park: {zones: 4, bank: north, at: [51.60848, -0.00034]}
  Highbury & Islington: {zones: 2, main_line: yes, bank: north, at: [51.54635, -0.10332], other_names: [Highbury]}
  Highgate: {zones: 3, bank: north, at: [51.57753, -0.14586]}
  Hillingdon: {zones: 6, bank: north, at: [51.55371, -0.44983]}
  Holborn: {zones: 1, bank: north, at: [51.51758, -0.12047]}
  Holland Park: {zones: 2, bank: north, at: [51.50714, -0.20568]}
  Holloway Road: {zones: 2, bank: north, at: [51.55270, -0.11324]}
  Homerton: {zones: 2, bank: north, at: [51.54703, -0.04245]}
  Honor Oak Park: {zones: 3, main_line: yes, bank: south, at: [51.45020, -0.04557]}
  Hornchurch: {zones: 6, bank: north, at: [51.55409, 0.21912]}
  Hounslow Central: {zones: 4, bank: north, at: [51.47129, -0.36658], other_names: [Heston-Hounslow]}
  Hounslow East: {zones: 4, bank: north, at: [51.47321, -0.35647], other_names: [Hounslow Town]}
  Hounslow West: {zones: 5, bank: north, at: [51.47347, -0.38654], other_names: [Hounslow Barracks]}
  Hoxton: {zones: 1/2, bank: north, at: [51.53111, -0.07584]}
  Hyde Park Corner: {zones: 1, bank: north, at: [51.50303, -0.15244]}
  Ickenham: {zones: 6, bank: north, at: [51.56202, -0.44190]}
  Ilford: {zones: 4, bank: north, at: [51.55897, 0.06871]}
  Imperial Wharf: {zones: 2, main_line: yes, bank: north, at: [51.47514, -0.18285]}
  Island Gardens: {zones: 2, bank: north, at: [51.48781, -0.01014]}
  Iver: {zones: outer, bank: north, at: [51.50850, -0.50666]}
  Kennington: {zones: 1/2, bank: south, at: [51.48834, -0.10596]}
  Kensal Green: {zones: 2, bank: north, at: [51.53054, -0.22502]}
  Kensal Rise: {zones: 2, bank: north, at: [51.53452, -0.21995]}
  Kensington (Olympia): {zones: 2, main_line: yes, bank: north, at: [51.49762, -0.21002], other_names: [Olympia, Kensington Olympia, Addison Road]}
  Kentish Town: {zones: 2, main_line: yes, bank: north, at: [51.55031, -0.14073]}
  Kentish Town West: {zones: 2, bank: north, at: [51.54670, -0.14666]}
  Kenton: {zones: 4, bank: north, at: [51.58176, -0.31691]}
  Kew Gardens: {zones: 3/4, bank: south, at: [51.47706, -0.28524]}
  Kilburn: {zones: 2, bank: north, at: [51.54718, -0.20425], other_names: [Kilburn & Brondesbury]}
  Kilburn High Road: {zones: 2, bank: north, at: [51.53760, -0.19193]}
  Kilburn Park: {zones: 2, bank: north, at: [51.53498, -0.19423]}
  King George V: {zones: 3, bank: north, at: [51.50200, 0.06262]}
  King's Cross St Pancras: {zones: 1, main_line: yes, bank: north, at: [51.53066, -0.12319], other_names: [King's Cross, St Pancras, King's Cross & St Pancras International, King's Cross St. Pancras, St Pancras International, KX]}
  Kingsbury: {zones: 4, bank: north, at: [51.58485, -0.27879]}
  Knightsbridge: {zones: 1, bank: north, at: [51.50167, -0.16051]}
  Ladbroke Grove: {zones: 2, bank: north, at: [51.51745, -0.21039]}
  Lambeth North: {zones: 1, bank: south, at: [51.49881, -0.11231], other_names: [Westminster Bridge Road, Kennington Road]}
  Lancaster Gate: {zones: 1, bank: north, at: [51.51172, -0.17549]}
  Langdon Park: {zones: 2, bank: north, at: [51.51517, -0.01415]}
  Langley: {zones: outer, bank: north, at: [51.50798, -0.54213]}
  Latimer Road: {zones: 2, bank: north, at: [51.51339, -0.21780]}
  Leicester Square: {zones: 1, bank: north, at: [51.51139, -0.12843]}
  Lewisham: {zones: 2/3, main_line: yes, bank: south, at: [51.46466, -0.01287]}
  Leyton: {zones: 3, bank: north, at: [51.55659, -0.00552]}
  Leyton Midland Road: {zones: 3, bank: north, at: [51.56973, -0.00792]}
  Leytonstone: {zones: 3/4, bank: north, at: [51.56832, 0.00819]}
  Leytonstone High Road: {zones: 3, bank: north, at: [51.56339, 0.00856]}
  Limehouse: {zones: 2, main_line: yes, bank: north, at: [51.51239, -0.03981]}
  Liverpool Street: {zones: 1, main_line: yes, bank: north, at: [51.51737, -0.08318]}
  London Bridge: {zones: 1, main_line: yes, bank: south, at: [51.50572, -0.08887]}
  London City Airport: {zones: 3, bank: north, at: [51.50342, 0.04874], other_names: [City Airport]}
  London Fields: {zones: 2, bank: north, at: [51.54106, -0.05794]}
  Loughton: {zones: 6, bank: north, at: [51.64144, 0.05548]}
  Maida Vale: {zones: 2, bank: north, at: [51.52978, -0.18576]}
  Maidenhead: {zones: outer, main_line: yes, bank: south, at: [51.51848, -0.72262]}
  Manor House: {zones: 2/3, bank: north, at: [51.57074, -0.09612]}
  Manor Park: {zones: 3/4, bank: north, at: [51.55227, 0.04620]}
  Mansion House: {zones: 1, bank: north, at: [51.51212, -0.09401]}
  Marble Arch: {zones: 1, bank: north, at: [51.51342, -0.15895]}
  Maryland: {zones: 3, bank: north, at: [51.54605, 0.00575]}
  Marylebone: {zones: 1, main_line: yes, bank: north, at: [51.52232, -0.16321], other_names: [Great Central]}
  Mile End: {zones: 2, bank: north, at: [51.52512, -0.03364]}
  Mill Hill East: {zones: 4, bank: north, at: [51.60823, -0.20999]}
  Monument: {zones: 1, bank: north, at: [51.51070, -0.08597], other_names: [Eastcheap]}
  Moor Park: {zones: 6/7, bank: north, at: [51.62985, -0.43245], other_names: [Sandy Lodge]}
  Moorgate: {zones: 1, main_line: yes, bank: north, at: [51.51818, -0.08832], other_names: [Moorgate Street]}
  Morden: {zones: 4, bank: south, at: [51.40214, -0.19484]}
  Mornington Crescent: {zones: 2, bank: north, at: [51.53468, -0.13879]}
  Mudchute: {zones: 2, bank: north, at: [51.49070, -0.01474]}
  Neasden: {zones: 3, bank: north, at: [51.55399, -0.24984]}
  New Cross: {zones: 2, main_line: yes, bank: south, at: [51.47651, -0.03287]}
  New Cross Gate: {zones: 2, main_line: yes, bank: south, at: [51.47575, -0.04069]}
  Newbury Park: {zones: 4, bank: north, at: [51.57573, 0.09000]}
  Nine Elms: {zones: 1, bank: south, at: [51.47991, -0.12848]}
  North Acton: {zones: 2/3, bank: north, at: [51.52352, -0.25976]}
  North Ealing: {zones: 3, bank: north, at: [51.51750, -0.28887]}
  North Greenwich: {zones: 2/3, bank: south, at: [51.50047, 0.00429], other_names: [North Greenwich for the O2]}
  North Harrow: {zones: 5, bank: north, at: [51.58487, -0.36241]}
  North Wembley: {zones: 4, bank: north, at: [51.56255, -0.30400]}
  Northfields: {zones: 3, bank: north, at: [51.49932, -0.31472]}
  Northolt: {zones: 5, bank: north, at: [51.54824, -0.36870]}
  Northwick Park: {zones: 4, bank: north, at: [51.57848, -0.31806]}
  Northwood: {zones: 6, bank: north, at: [51.61105, -0.42383]}
  Northwood Hills: {zones: 6, bank: north, at: [51.60057, -0.40946]}
  Norwood Junction: {zones: 4, main_line: yes, bank: south, at: [51.39735, -0.07462]}
  Notting Hill Gate: {zones: 1/2, bank: north, at: [51.50913, -0.19610]}
  Oakwood: {zones: 5, bank: north, at: [51.64773, -0.13218], other_names: [Enfield West]}
  Old Street: {zones: 1, main_line: yes, bank: north, at: [51.52586, -0.08777]}
  Osterley: {zones: 4, bank: north, at: [51.48127, -0.35222]}
  Oval: {zones: 2, bank: south, at: [51.48185, -0.11244]}
  Oxford Circus: {zones: 1, bank: north, at: [51.51522, -0.14190]}
  Paddington: {zones: 1, main_line: yes, bank: north, at: [51.51658, -0.17569], other_names: [Praed Street, Bishop's Road]}
  Park Royal: {zones: 3, bank: north, at: [51.52712, -0.28434]}
  Parsons Green: {zones: 2, bank: north, at: [51.47528, -0.20117]}
  Peckham Rye: {zones: 2, main_line: yes, bank: south, at: [51.47001, -0.06992]}
  Penge West: {zones: 4, bank: south, at: [51.41755, -0.06083]}
  Perivale: {zones: 4, bank: north, at: [51.53672, -0.32345]}
  Piccadilly Circus: {zones: 1, bank: north, at: [51.51005, -0.13380]}
  Pimlico: {zones: 1, bank: north, at: [51.48910, -0.13376]}
  Pinner: {zones: 5, bank: north, at: [51.59290, -0.38116]}
  Plaistow: {zones: 3, bank: north, at: [51.53134, 0.01745]}
  Pontoon Dock: {zones: 3, bank: north, at: [51.50221, 0.03211]}
  Poplar: {zones: 2, bank: north, at: [51.50774, -0.01738]}
  Preston Road: {zones: 4, bank: north, at: [51.57197, -0.29511]}
  Prince Regent: {zones: 3, bank: north, at: [51.50926, 0.03416]}
  Pudding Mill Lane: {zones: 2/3, bank: north, at: [51.53430, -0.01276]}
  Putney Bridge: {zones: 2, bank: north, at: [51.46826, -0.20873]}
  Queen's Park: {zones: 2, bank: north, at: [51.53416, -0.20457]}
  Queens Road Peckham: {zones: 2, main_line: yes, bank: south, at: [51.47380, -0.05736]}
  Queensbury: {zones: 4, bank: north, at: [51.59419, -0.28622]}
  Queensway: {zones: 1, bank: north, at: [51.51031, -0.18715]}
  Ravenscourt Park: {zones: 2, bank: north, at: [51.49412, -0.23588]}
  Rayners Lane: {zones: 5, bank: north, at: [51.57515, -0.37113]}
  Reading: {zones: outer, main_line: yes, bank: south, at: [51.45869, -0.97185]}
  Rectory Road: {zones: 2, bank: north, at: [51.55891, -0.06868]}
  Redbridge: {zones: 4, bank: north, at: [51.57624, 0.04536]}
  Regent's Park: {zones: 1, bank: north, at: [51.52334, -0.14644]}
  Richmond: {zones: 4, main_line: yes, bank: south, at: [51.46324, -0.30134]}
  Rickmansworth: {zones: 7, main_line: yes, bank: north, at: [51.64021, -0.47370]}
  Roding Valley: {zones: 4, bank: north, at: [51.61720, 0.04365]}
  Romford: {zones: 6, main_line: yes, bank: north, at: [51.57477, 0.18295]}
  Rotherhithe: {zones: 2, bank: south, at: [51.50086, -0.05209]}
  Royal Albert: {zones: 3, bank: north, at: [51.50836, 0.04593]}
  Royal Oak: {zones: 2, bank: north, at: [51.51911, -0.18875]}
  Royal Victoria: {zones: 3, bank: north, at: [51.50934, 0.01850]}
  Ruislip: {zones: 6, bank: north, at: [51.57135, -0.42190]}
  Ruislip Gardens: {zones: 5, bank: north, at: [51.56074, -0.41071]}
  Ruislip Manor: {zones: 6, bank: north, at: [51.57320, -0.41297]}
  Russell Square: {zones: 1, bank: north, at: [51.52307, -0.12429]}
  Seven Kings: {zones: 4, bank: north, at: [51.56391, 0.09708]}
  Seven Sisters: {zones: 3, main_line: yes, bank: north, at: [51.58333, -0.07258]}
  Shadwell: {zones: 2, bank: north, at: [51.51169, -0.05664]}
  Shenfield: {zones: outer, main_line: yes, bank: north, at: [51.63086, 0.32986]}
  Shepherd's Bush: {zones: 2, main_line: yes, bank: north, at: [51.50438, -0.21881], other_names: [Shepherd's Bush (Central)]}
  Shepherd's Bush Market: {zones: 2, bank: north, at: [51.50558, -0.22637], other_names: [Shepherd's Bush (Hammersmith & City)]}
  Shoreditch High Street: {zones: 1, bank: north, at: [51.52348, -0.07589]}
  Silver Street: {zones: 4, bank: north, at: [51.61542, -0.06697]}
  Sloane Square: {zones: 1, bank: north, at: [51.49227, -0.15638]}
  Slough: {zones: outer, main_line: yes, bank: north, at: [51.51188, -0.59151]}
  Snaresbrook: {zones: 4, bank: north, at: [51.58068, 0.02144]}
  South Acton: {zones: 3, bank: north, at: [51.49967, -0.27003]}
  South Ealing: {zones: 3, bank: north, at: [51.50100, -0.30742]}
  South Hampstead: {zones: 2, bank: north, at: [51.54156, -0.17880]}
  South Harrow: {zones: 5, bank: north, at: [51.56489, -0.35249]}
  South Kensington: {zones: 1, bank: north, at: [51.49409, -0.17414], other_names: [South Ken]}
  South Kenton: {zones: 4, bank: north, at: [51.57023, -0.30843]}
  South Quay: {zones: 2, bank: north, at: [51.50005, -0.01613]}
  South Ruislip: {zones: 5, main_line: yes, bank: north, at: [51.55685, -0.39892]}
  South Tottenham: {zones: 3, bank: north, at: [51.58048, -0.07229]}
  South Wimbledon: {zones: 3/4, bank: south, at: [51.41531, -0.19201]}
  South Woodford: {zones: 4, bank: north, at: [51.59191, 0.02734], other_names: [George Lane]}
  Southall: {zones: 4, bank: north, at: [51.50599, -0.37761]}
  Southbury: {zones: 5, bank: north, at: [51.64845, -0.05269]}
  Southfields: {zones: 3, bank: south, at: [51.44507, -0.20660]}
  Southgate: {zones: 4, bank: north, at: [51.63231, -0.12782]}
  Southwark: {zones: 1, bank: south, at: [51.50427, -0.10533]}
  St James Street: {zones: 3, bank: north, at: [51.58111, -0.03254]}
  St James's Park: {zones: 1, bank: north, at: [51.49954, -0.13361], other_names: [St. James's Park]}
  St John's Wood: {zones: 2, bank: north, at: [51.53452, -0.17395], other_names: [St. John's Wood]}
  St Paul's: {zones: 1, bank: north, at: [51.51494, -0.09757], other_names: [Post Office, St. Paul's]}
  Stamford Brook: {zones: 2, bank: north, at: [51.49492, -0.24570]}
  Stamford Hill: {zones: 3, bank: north, at: [51.57479, -0.07643]}
  Stanmore: {zones: 5, bank: north, at: [51.61984, -0.30327]}
  Star Lane: {zones: 2/3, bank: north, at: [51.52079, 0.00416]}
  Stepney Green: {zones: 2, bank: north, at: [51.52186, -0.04660]}
  Stockwell: {zones: 2, bank: south, at: [51.47218, -0.12264]}
  Stoke Newington: {zones: 2, bank: north, at: [51.56513, -0.07277]}
  Stonebridge Park: {zones: 3, bank: north, at: [51.54396, -0.27589]}
  Stratford: {zones: 2/3, main_line: yes, bank: north, at: [51.54181, -0.00346]}
  Stratford High Street: {zones: 2/3, bank: north, at: [51.53820, -0.00108]}
  Stratford International: {zones: 2/3, main_line: yes, bank: north, at: [51.54527, -0.00964]}
  Sudbury Hill: {zones: 4, bank: north, at: [51.55695, -0.33643]}
  Sudbury Town: {zones: 4, bank: north, at: [51.55082, -0.31574]}
  Surrey Quays: {zones: 2, bank: south, at: [51.49345, -0.04795], other_names: [Surrey Docks]}
  Swiss Cottage: {zones: 2, bank: north, at: [51.54368, -0.17489]}
  Sydenham: {zones: 3, main_line: yes, bank: south, at: [51.42759, -0.05434]}
  Taplow: {zones: outer, bank: north, at: [51.52347, -0.68137]}
  Temple: {zones: 1, bank: north, at: [51.51101, -0.11426]}
  Theobalds Grove: {zones: 7, bank: north, at: [51.69212, -0.03528]}
  Theydon Bois: {zones: 6, bank: north, at: [51.67176, 0.10308]}
  Tooting Bec: {zones: 3, bank: south, at: [51.43568, -0.15974], other_names: [Trinity Road]}
  Tooting Broadway: {zones: 3, bank: south, at: [51.42763, -0.16837]}
  Tottenham Court Road: {zones: 1, bank: north, at: [51.51643, -0.13041], other_names: [TCR]}
  Tottenham Hale: {zones: 3, main_line: yes, bank: north, at: [51.58811, -0.06024]}
  Totteridge & Whetstone: {zones: 4, bank: north, at: [51.63060, -0.17921], other_names: [Totteridge]}
  Tower Gateway: {zones: 1, bank: north, at: [51.51062, -0.07482]}
  Tower Hill: {zones: 1, bank: north, at: [51.50997, -0.07655], other_names: [Mark Lane]}
  Tufnell Park: {zones: 2, bank: north, at: [51.55682, -0.13843]}
  Turkey Street: {zones: 6, bank: north, at: [51.67263, -0.04720]}
  Turnham Green: {zones: 2/3, bank: north, at: [51.49515, -0.25455]}
  Turnpike Lane: {zones: 3, bank: north, at: [51.59027, -0.10295]}
  Twyford: {zones: outer, main_line: yes, bank: south, at: [51.47547, -0.86322]}
  Upminster: {zones: 6, main_line: yes, bank: north, at: [51.55906, 0.25088]}
  Upminster Bridge: {zones: 6, bank: north, at: [51.55856, 0.23581]}
  Upney: {zones: 4, bank: north, at: [51.53837, 0.10153]}
  Upper Holloway: {zones: 2, bank: north, at: [51.56369, -0.12970]}
  Upton Park: {zones: 3, bank: north, at: [51.53534, 0.03526]}
  Uxbridge: {zones: 6, bank: north, at: [51.54657, -0.47795]}
  Vauxhall: {zones: 1/2, main_line: yes, bank: south, at: [51.48574, -0.12420]}
  Victoria: {zones: 1, main_line: yes, bank: north, at: [51.49636, -0.14310]}
  Walthamstow Central: {zones: 3, bank: north, at: [51.58297, -0.01988], other_names: [Walthamstow, Hoe Street]}
  Walthamstow Queen's Road: {zones: 3, bank: north, at: [51.58160, -0.02409], other_names: [Walthamstow]}
  Wandsworth Road: {zones: 2, bank: south, at: [51.46982, -0.13828]}
  Wanstead: {zones: 4, bank: north, at: [51.57550, 0.02853]}
  Wanstead Park: {zones: 3, bank: north, at: [51.55181, 0.02560]}
  Wapping: {zones: 2, bank: north, at: [51.50457, -0.05610]}
  Warren Street: {zones: 1, bank: north, at: [51.52495, -0.13832], other_names: [Euston Road]}
  Warwick Avenue: {zones: 2, bank: north, at: [51.52326, -0.18378]}
  Waterloo: {zones: 1, main_line: yes, bank: south, at: [51.50330, -0.11478]}
  Watford: {zones: 7, bank: north, at: [51.65745, -0.41738]}
  Watford High Street: {zones: 8, bank: north, at: [51.65255, -0.39161]}
  Watford Junction: {zones: outer, main_line: yes, bank: north, at: [51.66371, -0.39627]}
  Wembley Central: {zones: 4, main_line: yes, bank: north, at: [51.55230, -0.29685]}
  Wembley Park: {zones: 4, bank: north, at: [51.56320, -0.27926]}
  West Acton: {zones: 3, bank: north, at: [51.51800, -0.28098]}
  West Brompton: {zones: 2, main_line: yes, bank: north, at: [51.48727, -0.19560]}
  West Croydon: {zones: 5, main_line: yes, bank: south, at: [51.37854, -0.10233]}
  West Drayton: {zones: 6, bank: north, at: [51.50985, -0.47218]}
  West Ealing: {zones: 3, main_line: yes, bank: north, at: [51.51352, -0.32113]}
  West Finchley: {zones: 4, bank: north, at: [51.60943, -0.18836]}
  West Ham: {zones: 2/3, main_line: yes, bank: north, at: [51.52814, 0.00505]}
  West Hampstead: {zones: 2, bank: north, at: [51.54664, -0.19106]}
  West Harrow: {zones: 5, bank: north, at: [51.57971, -0.35340]}
  West India Quay: {zones: 2, bank: north, at: [51.50703, -0.02031]}
  West Kensington: {zones: 2, bank: north, at: [51.49046, -0.20664], other_names: [West Ken]}
  West Ruislip: {zones: 6, main_line: yes, bank: north, at: [51.56969, -0.43789]}
  West Silvertown: {zones: 3, bank: north, at: [51.50284, 0.02246]}
  Westbourne Park: {zones: 2, bank: north, at: [51.52111, -0.20106]}
  Westferry: {zones: 2, bank: north, at: [51.50943, -0.02675]}
  Westminster: {zones: 1, bank: north, at: [51.50132, -0.12486]}
  White City: {zones: 2, bank: north, at: [51.51196, -0.22430]}
  White Hart Lane: {zones: 3, bank: north, at: [51.60497, -0.07104]}
  Whitechapel: {zones: 2, bank: north, at: [51.51952, -0.05997]}
  Willesden Green: {zones: 2/3, bank: north, at: [51.54915, -0.22154]}
  Willesden Junction: {zones: 2/3, bank: north, at: [51.53226, -0.24428]}
  Wimbledon: {zones: 3, main_line: yes, bank: south, at: [51.42121, -0.20657]}
  Wimbledon Park: {zones: 3, bank: south, at: [51.43457, -0.19972]}
  Wood Green: {zones: 3, bank: north, at: [51.59748, -0.10989]}
  Wood Lane: {zones: 2, bank: north, at: [51.50967, -0.22453]}
  Wood Street: {zones: 4, bank: north, at: [51.58673, -0.00230]}
  Woodford: {zones: 4, bank: north, at: [51.60690, 0.03397]}
  Woodgrange Park: {zones: 3/4, bank: north, at: [51.54926, 0.04449]}
  Woodside Park: {zones: 4, bank: north, at: [51.61801, -0.18542], other_names: [Torrington Park]}
  Woolwich: {zones: 4, bank: south, at: [51.49207, 0.07050]}
  Woolwich Arsenal: {zones: 4, main_line: yes, bank: south, at: [51.49001, 0.06913]}
