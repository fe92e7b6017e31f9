<?xml version="1.0" encoding="utf-8"?>
<!-- A miniature wiki written for the Namesakes demo. None of it is Wikipedia's text. -->
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
<siteinfo><sitename>Namesakes demo</sitename><dbname>demowiki</dbname><case>first-letter</case>
<namespaces><namespace key="0"/><namespace key="14">Category</namespace></namespaces></siteinfo>
<page><title>Michael Jordan</title><ns>0</ns><id>1</id><revision><text>'''Michael Jeffrey Jordan''' (born February 17, 1963) is an American former [[basketball]] player. A [[shooting guard]] from the [[University of North Carolina]], he won the [[NBA Finals]] six times with the [[Chicago Bulls]], beside [[Scottie Pippen]] and under [[Phil Jackson]]. He was five times the [[NBA Most Valuable Player|MVP]] of the [[NBA]] and ended his career with the [[Washington Wizards]]. [[Nike]] sells his [[Air Jordan]] shoes.
[[Category:American basketball players]]
[[Category:Living people]]</text></revision></page>
<page><title>Basketball</title><ns>0</ns><id>2</id><revision><text>'''Basketball''' is a game for two teams of five who throw a ball through a raised hoop. Its leading league is the [[NBA]], whose season ends with the [[playoffs]] and the [[NBA Finals]]. The [[shooting guard]] is one position and the [[slam dunk]] one shot. The [[Chicago Bulls]] are a well-known team.
[[Category:Team sports]]</text></revision></page>
<page><title>National Basketball Association</title><ns>0</ns><id>3</id><revision><text>The '''National Basketball Association''' is a professional [[basketball]] league in the [[United States]] and Canada. The [[Chicago Bulls]], [[Utah Jazz]] and [[Washington Wizards]] play in it. Each season names an [[NBA Most Valuable Player|MVP]], and the [[playoffs]] lead to the [[NBA Finals]].
[[Category:Sports leagues]]</text></revision></page>
<page><title>Chicago Bulls</title><ns>0</ns><id>4</id><revision><text>The '''Chicago Bulls''' are the [[NBA]] team of [[Chicago]]. With [[Michael Jordan]], [[Scottie Pippen]] and coach [[Phil Jackson]], the Bulls won the [[NBA Finals]] six times, twice against the [[Utah Jazz]]. Few [[basketball]] teams have ruled the [[playoffs]] so long.
[[Category:Basketball teams]]</text></revision></page>
<page><title>NBA Finals</title><ns>0</ns><id>5</id><revision><text>The '''NBA Finals''' are the last round of the [[playoffs]] of the [[National Basketball Association]]. The [[Chicago Bulls|Bulls]] of [[Michael Jordan]] and [[Scottie Pippen]] beat the [[Utah Jazz]] there in [[1998]]. The series has its own [[NBA Most Valuable Player|MVP]].
[[Category:Sports competitions]]</text></revision></page>
<page><title>NBA Most Valuable Player</title><ns>0</ns><id>6</id><revision><text>The '''NBA Most Valuable Player''' is a yearly award of the [[NBA]], given for [[basketball]] played before the [[playoffs]]. [[Michael Jordan]], [[shooting guard]] of the [[Chicago Bulls]], won it five times.
[[Category:Sports awards]]</text></revision></page>
<page><title>Scottie Pippen</title><ns>0</ns><id>7</id><revision><text>'''Scottie Pippen''' is an American former [[basketball]] player. He won the [[NBA Finals]] with [[Michael Jordan|Jordan]] and the [[Chicago Bulls|Bulls]] under [[Phil Jackson]], and reached the [[NBA]] [[playoffs]] sixteen years running.
[[Category:American basketball players]]
[[Category:Living people]]</text></revision></page>
<page><title>Phil Jackson</title><ns>0</ns><id>8</id><revision><text>'''Phil Jackson''' is an American former [[basketball]] coach. He led [[Michael Jordan]], [[Scottie Pippen]] and the [[Chicago Bulls]] through the [[playoffs]] to six wins in the [[NBA Finals]], and holds the [[NBA]] record for titles as a coach.
[[Category:Basketball coaches]]
[[Category:Living people]]</text></revision></page>
<page><title>Shooting guard</title><ns>0</ns><id>9</id><revision><text>A '''shooting guard''' is a [[basketball]] player whose first task is to score, from afar or by a [[slam dunk]]. In the [[NBA]], [[Michael Jordan]] won the [[NBA Most Valuable Player|MVP]] award in that position for the [[Chicago Bulls]].
[[Category:Basketball terms]]</text></revision></page>
<page><title>Slam dunk</title><ns>0</ns><id>10</id><revision><text>A '''slam dunk''' is a [[basketball]] shot that puts the ball through the hoop by hand. The [[NBA]] holds a contest for it, which the [[Chicago Bulls]] [[shooting guard]] [[Michael Jordan]] won twice. The [[Air Jordan]] logo shows one.
[[Category:Basketball terms]]</text></revision></page>
<page><title>Playoffs</title><ns>0</ns><id>11</id><revision><text>'''Playoffs''' are the knockout games after a regular season. In [[basketball]], those of the [[NBA]] end with the [[NBA Finals]], where the [[Utah Jazz]] twice met the [[Chicago Bulls]].
[[Category:Sports competitions]]</text></revision></page>
<page><title>Utah Jazz</title><ns>0</ns><id>12</id><revision><text>The '''Utah Jazz''' are the [[NBA]] [[basketball]] team of Salt Lake City. They came through the [[playoffs]] twice, and lost both [[NBA Finals]] to [[Scottie Pippen]] and the [[Chicago Bulls]].
[[Category:Basketball teams]]</text></revision></page>
<page><title>Washington Wizards</title><ns>0</ns><id>13</id><revision><text>The '''Washington Wizards''' are a [[basketball]] team of the [[NBA]]. [[Michael Jordan]], once of the [[Chicago Bulls]], played two seasons for them without reaching the [[playoffs]].
[[Category:Basketball teams]]</text></revision></page>
<page><title>Air Jordan</title><ns>0</ns><id>14</id><revision><text>'''Air Jordan''' is a line of [[basketball]] shoes that [[Nike]] first made for [[Michael Jordan]] of the [[Chicago Bulls]], an [[NBA]] player famous for the [[slam dunk]].
[[Category:Shoe brands]]</text></revision></page>
<page><title>Nike</title><ns>0</ns><id>15</id><revision><text>'''Nike''' is a maker of sports shoes in the [[United States]]. It supplies the [[NBA]] and sells [[Air Jordan]] shoes for [[basketball]].
[[Category:American companies]]</text></revision></page>
<page><title>University of North Carolina</title><ns>0</ns><id>16</id><revision><text>The '''University of North Carolina''' is a public university in Chapel Hill. Its [[basketball]] team sent the [[shooting guard]] [[Michael Jordan]] to the [[NBA]] and the [[Chicago Bulls]].
[[Category:Universities]]</text></revision></page>
<page><title>Michael I. Jordan</title><ns>0</ns><id>17</id><revision><text>'''Michael Irwin Jordan''' (born February 25, 1956) is an American researcher in [[machine learning]], [[statistics]] and [[artificial intelligence]]. He is a [[professor]] of [[computer science]] at the [[University of California, Berkeley]]. He studied [[cognitive science]], and worked on [[neural network]]s, [[Bayesian network]]s and [[graphical model]]s. With [[David Blei]] and [[Andrew Ng]] he introduced [[latent Dirichlet allocation]].
[[Category:Machine learning researchers]]
[[Category:Living people]]</text></revision></page>
<page><title>Machine learning</title><ns>0</ns><id>18</id><revision><text>'''Machine learning''' is the part of [[artificial intelligence]] that builds programs from examples. It joins [[computer science]] and [[statistics]], with tools such as [[neural network]]s, [[graphical model]]s and [[Bayesian network]]s. [[Michael I. Jordan|Michael Jordan]] and [[Andrew Ng]] teach it.
[[Category:Artificial intelligence]]</text></revision></page>
<page><title>Artificial intelligence</title><ns>0</ns><id>19</id><revision><text>'''Artificial intelligence''' is the branch of [[computer science]] that makes machines reason and perceive. It borrows from [[cognitive science]] and [[statistics]], and now rests on [[machine learning]], above all on [[neural network]]s.
[[Category:Computer science]]</text></revision></page>
<page><title>Statistics</title><ns>0</ns><id>20</id><revision><text>'''Statistics''' is the science of drawing conclusions from data. [[Bayesian network]]s and other [[graphical model]]s link it to [[machine learning]], [[artificial intelligence|AI]] and [[computer science]].
[[Category:Mathematics]]</text></revision></page>
<page><title>Computer science</title><ns>0</ns><id>21</id><revision><text>'''Computer science''' is the study of computation. It takes in [[artificial intelligence]] and [[machine learning]], and borders on [[statistics]] and [[cognitive science]]. [[University of California, Berkeley|Berkeley]] is one of its centres.
[[Category:Sciences]]</text></revision></page>
<page><title>Cognitive science</title><ns>0</ns><id>22</id><revision><text>'''Cognitive science''' is the study of the mind. It shares [[neural network]]s and [[Bayesian network]]s with [[artificial intelligence]], [[machine learning]] and [[computer science]].
[[Category:Sciences]]</text></revision></page>
<page><title>Neural network</title><ns>0</ns><id>23</id><revision><text>A '''neural network''' is a model made of layers of simple units. It came to [[machine learning]] and [[artificial intelligence]] from [[cognitive science]], and is fitted with the methods of [[statistics]].
[[Category:Artificial intelligence]]</text></revision></page>
<page><title>Bayesian network</title><ns>0</ns><id>24</id><revision><text>A '''Bayesian network''' is a [[graphical model]] with directed edges, used in [[statistics]], [[machine learning]] and [[artificial intelligence]]. [[Latent Dirichlet allocation]] is an example.
[[Category:Artificial intelligence]]</text></revision></page>
<page><title>Graphical model</title><ns>0</ns><id>25</id><revision><text>A '''graphical model''' is a probability distribution drawn as a graph, such as a [[Bayesian network]]. [[Michael I. Jordan]], a [[professor]] at [[UC Berkeley]], did much to spread it in [[machine learning]] and [[statistics]].
[[Category:Artificial intelligence]]</text></revision></page>
<page><title>Latent Dirichlet allocation</title><ns>0</ns><id>26</id><revision><text>'''Latent Dirichlet allocation''' is a [[Bayesian network]] that finds topics in text. [[David Blei]], [[Andrew Ng]] and [[Michael I. Jordan]] published this [[graphical model]] for [[machine learning]] while at [[University of California, Berkeley|Berkeley]].
[[Category:Artificial intelligence]]</text></revision></page>
<page><title>David Blei</title><ns>0</ns><id>27</id><revision><text>'''David Blei''' is a [[professor]] of [[statistics]] and [[computer science]]. He studied [[machine learning]] at [[UC Berkeley]], where he worked on [[latent Dirichlet allocation]] with [[Andrew Ng]] and [[Michael I. Jordan]].
[[Category:Machine learning researchers]]
[[Category:Living people]]</text></revision></page>
<page><title>Andrew Ng</title><ns>0</ns><id>28</id><revision><text>'''Andrew Ng''' is a researcher in [[artificial intelligence]] and [[machine learning]], known for large [[neural network]]s. Before he was a [[professor]] of [[computer science]], he worked with [[David Blei]] at [[University of California, Berkeley|Berkeley]].
[[Category:Machine learning researchers]]
[[Category:Living people]]</text></revision></page>
<page><title>University of California, Berkeley</title><ns>0</ns><id>29</id><revision><text>The '''University of California, Berkeley''' is a public university in [[California]]. It is known for [[computer science]] and [[statistics]], and for [[machine learning]] under [[professor]]s such as [[Michael I. Jordan]].
[[Category:Universities]]</text></revision></page>
<page><title>Professor</title><ns>0</ns><id>30</id><revision><text>A '''professor''' is a senior teacher and researcher at a university such as [[University of California, Berkeley|Berkeley]], in a subject such as [[statistics]] or [[computer science]].
[[Category:Occupations]]</text></revision></page>
<page><title>Michael B. Jordan</title><ns>0</ns><id>31</id><revision><text>'''Michael Bakari Jordan''' (born February 9, 1987) is an American [[actor]] and [[film director]]. After the [[television series]] [[The Wire]] and [[Friday Night Lights]], he made the [[film]]s [[Fruitvale Station]], [[Creed (film)|Creed]] and [[Black Panther (film)|Black Panther]] with [[Ryan Coogler]].
[[Category:American film actors]]
[[Category:Living people]]</text></revision></page>
<page><title>Actor</title><ns>0</ns><id>32</id><revision><text>An '''actor''' is someone who plays a part on stage, in a [[film]] or in a [[television series]]. In [[Hollywood]], actors such as [[Sylvester Stallone]] and [[Michael B. Jordan]] have also been [[film director]]s.
[[Category:Occupations]]</text></revision></page>
<page><title>Film</title><ns>0</ns><id>33</id><revision><text>A '''film''' is a story told in moving pictures by a [[film director]] and [[actor]]s. [[Hollywood]] studios such as [[Marvel Studios]] judge one by its [[box office]].
[[Category:Arts]]</text></revision></page>
<page><title>Film director</title><ns>0</ns><id>34</id><revision><text>A '''film director''' is the person who guides the [[actor]]s and crew of a [[film]] or a [[television series]]. [[Ryan Coogler]] directed [[Fruitvale Station]] and [[Creed (film)|Creed]].
[[Category:Occupations]]</text></revision></page>
<page><title>Ryan Coogler</title><ns>0</ns><id>35</id><revision><text>'''Ryan Coogler''' is an American [[film director]]. He cast the [[actor]] [[Michael B. Jordan]] in [[Fruitvale Station]], in [[Creed (film)|Creed]] and, for [[Marvel Studios]], in [[Black Panther (film)|Black Panther]], a [[film]] that led the [[box office]].
[[Category:American film directors]]
[[Category:Living people]]</text></revision></page>
<page><title>Creed (film)</title><ns>0</ns><id>36</id><revision><text>'''Creed''' is a 2015 boxing [[film]] by the [[film director|director]] [[Ryan Coogler]], who had made [[Fruitvale Station]]. Its lead [[actor]]s are [[Michael B. Jordan]] and [[Sylvester Stallone]], and it did well at the [[box office]].
[[Category:American films]]</text></revision></page>
<page><title>Black Panther (film)</title><ns>0</ns><id>37</id><revision><text>'''Black Panther''' is a 2018 [[film]] from [[Marvel Studios]] and a [[Hollywood]] [[box office]] hit. [[Ryan Coogler]] made it after [[Creed (film)|Creed]], with the [[actor]] [[Michael B. Jordan]] as Killmonger.
[[Category:American films]]</text></revision></page>
<page><title>Fruitvale Station</title><ns>0</ns><id>38</id><revision><text>'''Fruitvale Station''' is a 2013 [[film]], the first by the [[film director|director]] [[Ryan Coogler]]. Its lead [[actor]], [[Michael B. Jordan]], came from [[The Wire]] and [[Friday Night Lights]] and went on to [[Creed (film)|Creed]].
[[Category:American films]]</text></revision></page>
<page><title>Marvel Studios</title><ns>0</ns><id>39</id><revision><text>'''Marvel Studios''' is a [[Hollywood]] maker of superhero [[film]]s and [[television series]]. [[Ryan Coogler]]'s [[Black Panther (film)|Black Panther]] is among its [[box office]] successes.
[[Category:American companies]]</text></revision></page>
<page><title>Sylvester Stallone</title><ns>0</ns><id>40</id><revision><text>'''Sylvester Stallone''' is a [[Hollywood]] [[actor]] and [[film director]]. He played the boxer Rocky again in [[Ryan Coogler]]'s [[film]] [[Creed (film)|Creed]].
[[Category:American film actors]]
[[Category:Living people]]</text></revision></page>
<page><title>The Wire</title><ns>0</ns><id>41</id><revision><text>'''The Wire''' is a [[television series]] about crime in Baltimore. The [[actor]] [[Michael B. Jordan]] appeared in it before [[Friday Night Lights]] and the [[film]] [[Fruitvale Station]].
[[Category:Television series]]</text></revision></page>
<page><title>Friday Night Lights</title><ns>0</ns><id>42</id><revision><text>'''Friday Night Lights''' is a [[television series]] about school football in Texas, made after a [[film]]. One of its [[actor]]s, [[Michael B. Jordan]], had been in [[The Wire]].
[[Category:Television series]]</text></revision></page>
<page><title>Television series</title><ns>0</ns><id>43</id><revision><text>A '''television series''' is a drama in episodes, such as [[The Wire]] or [[Friday Night Lights]]. Its [[actor]]s often move on to [[film]]s in [[Hollywood]].
[[Category:Arts]]</text></revision></page>
<page><title>Hollywood</title><ns>0</ns><id>44</id><revision><text>'''Hollywood''' is the centre of the [[film]] industry, in [[California]]. Its [[actor]]s, [[film director]]s and studios, such as [[Marvel Studios]], compete at the [[box office]].
[[Category:Places]]</text></revision></page>
<page><title>Box office</title><ns>0</ns><id>45</id><revision><text>The '''box office''' is what a [[film]] earns from tickets. In [[Hollywood]] it makes the names of [[actor]]s, as [[Black Panther (film)|Black Panther]] did for [[Marvel Studios]].
[[Category:Arts]]</text></revision></page>
<page><title>Chicago</title><ns>0</ns><id>46</id><revision><text>'''Chicago''' is a city in the [[United States]], and the home of the [[Chicago Bulls]].
[[Category:Places]]</text></revision></page>
<page><title>California</title><ns>0</ns><id>47</id><revision><text>'''California''' is a state on the west coast of the [[United States]].
[[Category:Places]]</text></revision></page>
<page><title>United States</title><ns>0</ns><id>48</id><revision><text>The '''United States''' is a country in North America. [[Chicago]] is among its cities and [[California]] among its states.
[[Category:Places]]</text></revision></page>
<page><title>1998</title><ns>0</ns><id>49</id><revision><text>'''1998''' was a common year that began on a Thursday.
[[Category:Years]]</text></revision></page>
<page><title>Jordan (disambiguation)</title><ns>0</ns><id>50</id><revision><text>'''Jordan''' may refer to:
* [[Michael Jordan]], basketball player
* [[Michael I. Jordan]], researcher
* [[Michael B. Jordan]], actor
* [[Air Jordan]], a shoe
{{disambiguation}}</text></revision></page>
<page><title>NBA</title><ns>0</ns><id>51</id><redirect title="National Basketball Association"/><revision><text>#REDIRECT [[National Basketball Association]]</text></revision></page>
<page><title>UC Berkeley</title><ns>0</ns><id>52</id><redirect title="University of California, Berkeley"/><revision><text>#REDIRECT [[University of California, Berkeley]]</text></revision></page>
<page><title>AI</title><ns>0</ns><id>53</id><redirect title="Artificial intelligence"/><revision><text>#REDIRECT [[Artificial intelligence]]</text></revision></page>
<page><title>Movie</title><ns>0</ns><id>54</id><redirect title="Film"/><revision><text>#REDIRECT [[Film]]</text></revision></page>
<page><title>Jordan</title><ns>0</ns><id>55</id><redirect title="Jordan (disambiguation)"/><revision><text>#REDIRECT [[Jordan (disambiguation)]]</text></revision></page>
</mediawiki>
